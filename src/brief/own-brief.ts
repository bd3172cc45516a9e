import { readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { diagnose, error, type Finding } from "../core/diagnostic.js";
import { Fault, tryReading, Unreadable, usageFault } from "../core/fault.js";
import { commandFormatter, commandWord, type FormatCommand } from "../core/format-command.js";
import type { Options } from "../core/options.js";
import { unmarked } from "../formats/literal-marks.js";
import { normalizePath } from "../formats/paths.js";
import { cwdOf, readText, relativePath } from "../store/files.js";
import { walk } from "../store/find-files.js";
import { BRIEF_BYTES, type Brief, parseBrief } from "./brief.js";
import { KINDS } from "./kinds/all.js";
import { declarationProblems } from "./kinds/declaration.js";
import type { CheckKind } from "./kinds/kind.js";
import type { BriefOptions } from "./options.js";
import type { Parameter } from "./parameters/declared.js";
import { type Filling, fillBrief, fillingOf } from "./parameters/fill-brief.js";
import { fillPath } from "./parameters/fill-path.js";
import { fillText, slotsIn, type Values } from "./parameters/slots.js";
import { slotsLeftInPaths } from "./parameters/uses.js";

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
  values: Values;
  /** Warns of each slot in a path that no value fills. */
  unfilled: Finding[];
}

export function kindsOf(kinds: readonly CheckKind[] = []): readonly CheckKind[] {
  const all = [...KINDS, ...kinds];
  const taken = all.find((kind) => all.find((first) => first.kind === kind.kind) !== kind);
  if (taken) throw usageFault(`There are two kinds of check named \`${taken.kind}\`.`, "Give yours another name.");
  return all;
}

/** Writes out a brief's commands, each with the `--brief` and `--set` that it needs to go on with the same work. */
export function briefFormatter(options: Options, path: string, { given, values }: Filling): FormatCommand {
  const formatCommand = commandFormatter(options, options.plan);
  const fillWord = (word: string) =>
    slotsIn(word).some((name) => values.has(name))
      ? commandWord(fillText(word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"), values))
      : word;
  return (args) => {
    const words = [args.replace(/(?:"[^"]*"|'[^']*'|\S)+/g, fillWord)];
    const [, named] = /--brief[ =]*(?:\.\/)?("[^"]*"|'[^']*'|\S*)/.exec(args) ?? [];
    if (/^setup (begin|step|done)\b/.test(args) && [undefined, path, `"${path}"`, `'${path}'`].includes(named)) {
      if (named === undefined) words.push("--brief", commandWord(path));
      for (const [name, value] of given)
        if (!new RegExp(`--set[ =]+["']?${name}=`).test(args)) words.push("--set", commandWord(`${name}=${value}`));
    }
    return formatCommand(words.join(" "));
  };
}

/** Puts the values into a text that is about to be printed. */
export const textFiller = (values: Values) => (text: string) => unmarked(fillText(text, values));

export const skeletonBeside = (brief: string): { folder: string; paths: string[] } => {
  const folder = join(dirname(brief), "skeleton");
  return { folder, paths: walk(folder, ".").map(({ path }) => path) };
};

/** Where a file of the skeleton is laid. */
export function laidPath(path: string, values: Values): string {
  const filled = fillPath(path, values);
  return filled === path ? path : unmarked(normalizePath(filled));
}

function noValue({ name, about, line }: Parameter): Finding {
  const asText = line ? "" : ` If \`{{${name}}}\` is plain text, declare the others in a \`toml parameters\` block.`;
  return error(
    `The brief needs a value for \`${name}\`.${about ? ` ${about}` : ""}`,
    `Add \`--set ${name}=VALUE\`.${asText}`,
  );
}

/** Reads a brief and its skeleton. `isNamedCheck` knows the ids that a spine may list beside declared checks. */
export function loadBrief(options: BriefOptions, isNamedCheck: (id: string) => boolean): OwnBrief {
  const cwd = cwdOf(options);
  const absolute = resolve(cwd, options.brief ?? "");
  const path = relativePath(cwd, absolute) || ".";
  const kinds = kindsOf(options.kinds);
  const own = tryReading((): OwnBrief => {
    const { text } = readText(absolute, BRIEF_BYTES);
    const { folder, paths } = skeletonBeside(absolute);
    const written = parseBrief(text, paths);
    const template = { brief: written, skeletonPaths: paths };
    const filling = fillingOf(template, options.set);
    const { values, missing } = filling;
    if (missing.length > 0) throw new Fault(missing.map((parameter) => diagnose("usage", noValue(parameter))));
    const brief = fillBrief(written, kinds, values);
    const problems = brief.pages.flatMap((page) => declarationProblems(page, kinds, isNamedCheck));
    if (problems.length > 0) throw new Unreadable(problems);
    return {
      brief,
      cwd,
      path,
      kinds,
      skeletonFolder: relativePath(cwd, folder),
      skeleton: paths.map((source) => ({
        path: laidPath(source, values),
        bytes: readFileSync(join(folder, source)),
        mode: statSync(join(folder, source)).mode | 0o200,
      })),
      formatCommand: briefFormatter(options, path, filling),
      values,
      unfilled: slotsLeftInPaths(template, [...values.keys()]),
    };
  });
  if (own instanceof Unreadable) throw new Fault(own.findings.map((finding) => diagnose("brief", finding, path)));
  return own;
}
