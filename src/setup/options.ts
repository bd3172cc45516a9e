import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Spell } from "../brief/commands.js";
import type { CheckKind } from "../checks/kinds/kind.js";
import type { Session } from "../system/session.js";
import { shellWord } from "../text/printable.js";

/** What every command takes. */
export interface Options extends Session {
  /** The folder to work from. The default is the process's own. */
  cwd?: string;
  /** The plan file, when it should not be looked for. */
  plan?: string;
  /** How printed commands start. The default is `holdshort`. */
  program?: string;
}

/** What `begin`, `step` and `done` take besides. */
export interface BriefOptions extends Options {
  /** A team's own brief, to follow instead of the plan wizard. */
  brief?: string;
  /** Kinds of check that the brief may declare, besides the built-in ones. */
  kinds?: readonly CheckKind[];
}

export const cwdOf = (options: Options): string => realpathSync(resolve(options.cwd ?? "."));

const TAKES_NO_PLAN = /^(brief|spec|agent|install|mcp|import)\b/;

/** Spells commands, with `--plan` where it is needed for them to run as printed. */
export const speller =
  ({ program = "holdshort" }: Options, plan?: string): Spell =>
  (args) =>
    `${program} ${args}${plan === undefined || TAKES_NO_PLAN.test(args) ? "" : ` --plan ${shellWord(plan)}`}`;
