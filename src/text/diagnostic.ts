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

/** A diagnostic as a check or a reader gives it. Whoever asked adds the check's id and the file. */
export type Finding = Omit<Diagnostic, "check"> & { check?: string };

const placeOf = ({ line, column }: Place): Place => ({ ...(line && { line }), ...(line && column && { column }) });

export const error = (message: string, fix: string, at: Place = {}): Finding => ({
  severity: "error",
  message,
  fix,
  ...placeOf(at),
});

export const warning = (message: string, fix: string, at: Place = {}): Finding => ({
  ...error(message, fix, at),
  severity: "warning",
});

export const isError = (finding: Finding): boolean => finding.severity === "error";

/** Completes a finding with the check that made it and the file it is about. */
export const diagnose = (check: string, finding: Finding, file?: string): Diagnostic => ({
  check,
  ...finding,
  ...(file !== undefined && finding.file === undefined && { file }),
});

const NOT_THE_PLANS_FAULT = new Set(["usage", "environment", "brief"]);

/** 0 when nothing is wrong, 2 when the call or the machine is at fault, else 1. */
export function exitCodeOf(diagnostics: readonly Diagnostic[]): number {
  const errors = diagnostics.filter(isError);
  if (errors.length === 0) return 0;
  return errors.some(({ check }) => NOT_THE_PLANS_FAULT.has(check)) ? 2 : 1;
}
