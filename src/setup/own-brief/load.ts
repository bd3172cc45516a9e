import { readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { BRIEF_BYTES, type Brief, parseBrief } from "../../brief/brief.js";
import type { Spell } from "../../brief/commands.js";
import { KINDS } from "../../checks/kinds/all.js";
import { declarationProblems } from "../../checks/kinds/declaration.js";
import type { CheckKind } from "../../checks/kinds/kind.js";
import { readText } from "../../system/files.js";
import { walk } from "../../system/find-files.js";
import { diagnose } from "../../text/diagnostic.js";
import { Fault, tryReading, Unreadable, usageFault } from "../../text/fault.js";
import { shellWord } from "../../text/printable.js";
import { type BriefOptions, cwdOf, speller } from "../options.js";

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
  spell: Spell;
}

export function kindsOf({ kinds = [] }: BriefOptions): readonly CheckKind[] {
  const all = [...KINDS, ...kinds];
  const taken = all.find((kind) => all.find((first) => first.kind === kind.kind) !== kind);
  if (taken) throw usageFault(`There are two kinds of check named \`${taken.kind}\`.`, "Give yours another name.");
  return all;
}

export function briefSpeller(options: BriefOptions, path: string): Spell {
  const spell = speller(options, options.plan);
  const needsFlag = (args: string) => /^setup (begin|step|done)\b/.test(args) && !args.includes("--brief");
  return (args) => spell(needsFlag(args) ? `${args} --brief ${shellWord(path)}` : args);
}

export function loadBrief(options: BriefOptions): OwnBrief {
  const cwd = cwdOf(options);
  const absolute = resolve(cwd, options.brief ?? "");
  const path = relative(cwd, absolute) || ".";
  const kinds = kindsOf(options);
  const brief = tryReading(() => parseBrief(readText(absolute, BRIEF_BYTES).text));
  const problems =
    brief instanceof Unreadable ? brief.findings : brief.pages.flatMap((page) => declarationProblems(page, kinds));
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
    spell: briefSpeller(options, path),
  };
}
