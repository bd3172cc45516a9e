import type { FormatCommand } from "./format-command.js";
import { type Message, plainText, toned } from "./message.js";

/** A position in a file. Lines and columns count from 1. */
export interface Place {
  line?: number;
  column?: number;
}

/** What is wrong, where, and how to mend it. */
export interface Diagnostic extends Place {
  check: string;
  step?: number;
  severity: "error" | "warning";
  message: string;
  fix: string;
  file?: string;
}

/** A diagnostic whose fix may name commands that are not yet written out. */
export type Problem = Omit<Diagnostic, "fix"> & { fix: Message };

/** A problem as a check or a reader gives it. Whoever asked adds the check's id and the file. */
export type Finding = Omit<Problem, "check"> & { check?: string };

/** Any number of findings. What is falsy stands for none, so a finding can follow its condition and `&&`. */
export type Findings = Finding | false | "" | undefined | readonly Findings[];

export function findingsIn(found: Findings): Finding[] {
  if (!found) return [];
  return "message" in found ? [found] : found.flatMap(findingsIn);
}

const placeOf = ({ line, column }: Place): Place => ({ ...(line && { line }), ...(line && column && { column }) });

export const error = (message: string, fix: Message, at: Place = {}): Finding => ({
  severity: "error",
  message,
  fix,
  ...placeOf(at),
});

export const warning = (message: string, fix: Message, at: Place = {}): Finding => ({
  ...error(message, fix, at),
  severity: "warning",
});

export const isError = (finding: Finding): boolean => finding.severity === "error";

/** Completes a finding with the check that made it and the file it is about. */
export const diagnose = (check: string, finding: Finding, file?: string): Problem => ({
  check,
  ...finding,
  ...(file !== undefined && finding.file === undefined && { file }),
});

export const diagnoseAll = (check: string, found: Findings, file?: string): Problem[] =>
  findingsIn(found).map((finding) => diagnose(check, finding, file));

const NOT_THE_PLANS_FAULT = new Set(["usage", "environment", "brief"]);

/** 0 when nothing is wrong, 2 when the call or the machine is at fault, else 1. */
export function exitCodeOf(diagnostics: readonly Problem[]): number {
  const errors = diagnostics.filter(isError);
  if (errors.length === 0) return 0;
  return errors.some(({ check }) => NOT_THE_PLANS_FAULT.has(check)) ? 2 : 1;
}

/** Writes out the commands in a problem's fix. */
export const toDiagnostic = (problem: Problem, formatCommand?: FormatCommand): Diagnostic => ({
  ...problem,
  fix: plainText(problem.fix, formatCommand),
});

/** A diagnostic as it is printed. */
export function diagnosticMessage({ file, line, column, severity, check, message, fix }: Diagnostic): Message {
  const place = file === undefined ? "" : ` ${[file, line, column].filter(Boolean).join(":")}`;
  // The bar keeps quoted output from passing for a line of ours, or for a command to a CI runner.
  const quoted = (text: string) => text.replaceAll("\n", "\n  | ");
  const label = toned(severity === "error" ? "bad" : "caution", severity);
  return [label, `${quoted(` [${check}]${place}: ${message}`)}\n  fix: ${quoted(fix)}`];
}

export const describeDiagnostic = (diagnostic: Diagnostic): string => plainText(diagnosticMessage(diagnostic));

export const describeProblems = (problems: readonly Problem[], formatCommand: FormatCommand): string =>
  problems.map((problem) => describeDiagnostic(toDiagnostic(problem, formatCommand))).join("\n");
