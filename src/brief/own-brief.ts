import { readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { diagnose } from "../core/diagnostic.js";
import { Fault, tryReading, Unreadable, usageFault } from "../core/fault.js";
import type { FormatCommand } from "../core/format-command.js";
import { commandFormatter, shellWord } from "../core/format-command.js";
import type { Options } from "../core/options.js";
import { cwdOf, readText } from "../store/files.js";
import { walk } from "../store/find-files.js";
import { BRIEF_BYTES, type Brief, parseBrief } from "./brief.js";
import { KINDS } from "./kinds/all.js";
import { declarationProblems } from "./kinds/declaration.js";
import type { CheckKind } from "./kinds/kind.js";
import type { BriefOptions } from "./options.js";

/** A team's own brief, sound and ready to serve. */
export interface OwnBrief {
  brief: Brief;
  cwd: string;
  /** Relative to `cwd`. */
  path: string;
  kinds: readonly CheckKind[];
  /** The folder `skeleton/` beside the brief, relative to `cwd`. */
  skeletonFolder: string;
  skeleton: { path: string; bytes: Buffer; mode: number }[];
  formatCommand: FormatCommand;
}

export function kindsOf(kinds: readonly CheckKind[] = []): readonly CheckKind[] {
  const all = [...KINDS, ...kinds];
  const taken = all.find((kind) => all.find((first) => first.kind === kind.kind) !== kind);
  if (taken) throw usageFault(`There are two kinds of check named \`${taken.kind}\`.`, "Give yours another name.");
  return all;
}

export function briefFormatter(options: Options, path: string): FormatCommand {
  const formatCommand = commandFormatter(options, options.plan);
  const needsFlag = (args: string) => /^setup (begin|step|done)\b/.test(args) && !args.includes("--brief");
  return (args) => formatCommand(needsFlag(args) ? `${args} --brief ${shellWord(path)}` : args);
}

/** Reads a brief and its skeleton. `isNamedCheck` knows the ids that a spine may list beside declared checks. */
export function loadBrief(options: BriefOptions, isNamedCheck: (id: string) => boolean): OwnBrief {
  const cwd = cwdOf(options);
  const absolute = resolve(cwd, options.brief ?? "");
  const path = relative(cwd, absolute) || ".";
  const kinds = kindsOf(options.kinds);
  const brief = tryReading(() => parseBrief(readText(absolute, BRIEF_BYTES).text));
  const problems =
    brief instanceof Unreadable
      ? brief.findings
      : brief.pages.flatMap((page) => declarationProblems(page, kinds, isNamedCheck));
  if (brief instanceof Unreadable || problems.length > 0)
    throw new Fault(problems.map((finding) => diagnose("brief", finding, path)));
  const folder = join(dirname(absolute), "skeleton");
  const skeleton = walk(folder, ".").map(({ path }) => ({
    path,
    bytes: readFileSync(join(folder, path)),
    mode: statSync(join(folder, path)).mode | 0o200,
  }));
  return {
    brief,
    cwd,
    path,
    kinds,
    skeletonFolder: relative(cwd, folder),
    skeleton,
    formatCommand: briefFormatter(options, path),
  };
}
