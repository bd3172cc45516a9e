import type { Finding } from "../../core/diagnostic.js";
import type { Outcome } from "../gate.js";

/** A check as a spine declares it. Its keys have been held against its kind's rules. */
export type Declared = { kind: string } & Record<string, unknown>;

export interface KeyRule {
  type: "text" | "texts" | "count" | "positive" | "number" | "flag" | "value" | "values" | "checks";
  required?: boolean;
  /** What its text is read as, so that a parameter's value can be put in as plain text. */
  syntax?: "path" | "pattern" | "shell" | "key" | "scalar" | "prose";
}

/** A file that a check names, already read. */
export interface ProjectFile {
  /** Relative to the current folder. */
  path: string;
  text: string;
}

interface KindBase<Spec> {
  kind: string;
  keys?: Record<string, KeyRule>;
  /** A sentence on what else is wrong with a declaration, if anything is. */
  validate?(spec: Spec): string | undefined;
}

/**
 * A kind that judges one file's text. It gets the keys `file`, `if_present` and `any_file` for free,
 * and is never asked about a file that is absent or unreadable.
 */
export interface FileKind<Spec = Declared> extends KindBase<Spec> {
  /** It holds when no finding is an error. `skeleton` is what `begin` writes, and does not count as work. */
  judgeFile(file: ProjectFile, spec: Spec, skeleton: readonly ProjectFile[]): Finding[];
  /** Whether a file that fails has some of the work. `begin` then resumes here. The default is no. */
  isBegun?(file: ProjectFile, spec: Spec, skeleton: readonly ProjectFile[]): boolean;
  /** Whether the check may hold before anyone has done anything, and so is no sign of work. The default is no. */
  holdsUntouched?(spec: Spec): boolean;
}

/** What a kind may ask of the world. */
export interface CheckContext {
  cwd: string;
  /** Runs a shell command. Resolves to how it failed and the end of its output, or to undefined. */
  run(command: string, seconds: number): Promise<string | undefined>;
  /** Judges another declared check. */
  judge(spec: Declared): Promise<Outcome>;
}

/** A kind that judges anything else. */
export interface GeneralKind<Spec = Declared> extends KindBase<Spec> {
  /** Says that it runs a command, so that it is judged only with `--live`. */
  live?: boolean;
  judge(spec: Spec, context: CheckContext): Finding[] | Outcome | Promise<Finding[] | Outcome>;
}

/** One kind of check that a brief can declare. */
// biome-ignore lint/suspicious/noExplicitAny: a list holds kinds of many shapes, and `keys` checks each at run time
export type CheckKind<Spec = any> = FileKind<Spec> | GeneralKind<Spec>;
