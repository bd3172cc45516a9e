import { type Diagnostic, exitCodeOf } from "./diagnostic.js";
import { codeOf, environmentFault, Fault, messageOf } from "./fault.js";
import { paragraphs, printable } from "./printable.js";

/** What every command returns. All but `exitCode` and `text` is what `--json` prints. */
export interface Result<Data = object> {
  format: 1;
  ok: boolean;
  command: string;
  /** Empty when the command failed before it had anything to give. */
  data: Partial<Data>;
  diagnostics: Diagnostic[];
  next: string | null;
  exitCode: number;
  /** The same result for a person to read, free of control characters. */
  text: string;
}

/** A result in the making. The text is `before`, the diagnostics, `after` and `next`, unless it is given whole. */
export interface Reply<Data> {
  data: Partial<Data>;
  diagnostics?: Diagnostic[];
  next?: string | null;
  exitCode?: number;
  before?: string;
  after?: string;
  text?: string;
}

export function describeDiagnostic({ file, line, column, severity, check, message, fix }: Diagnostic): string {
  const place = file === undefined ? "" : ` ${[file, line, column].filter(Boolean).join(":")}`;
  // The bar keeps quoted output from passing for a line of ours, or for a command to a CI runner.
  const quoted = (text: string) => text.replaceAll("\n", "\n  | ");
  return `${quoted(`${severity} [${check}]${place}: ${message}`)}\n  fix: ${quoted(fix)}`;
}

export function toResult<Data>(command: string, reply: Reply<Data>): Result<Data> {
  const { data, diagnostics = [], next = null, exitCode = exitCodeOf(diagnostics) } = reply;
  const text =
    reply.text ??
    paragraphs(reply.before, diagnostics.map(describeDiagnostic).join("\n"), reply.after, next && `Next: ${next}`);
  return { format: 1, ok: exitCode === 0, command, data, diagnostics, next, exitCode, text: printable(text) };
}

const MACHINE_CODES = /^E(ACCES|PERM|ROFS|NOSPC|DQUOT|NOTDIR|ISDIR|EXIST|MFILE|NAMETOOLONG|LOOP|IO|NOENT)$/;

/** Does a command's work. An expected failure becomes a result; only a bug is thrown. */
export async function respond<Data>(command: string, work: () => Promise<Reply<Data>>): Promise<Result<Data>> {
  try {
    return toResult(command, await work());
  } catch (thrown) {
    const known = MACHINE_CODES.test(codeOf(thrown) ?? "")
      ? environmentFault(messageOf(thrown), "Check that path, its permissions and the free space, then try again.")
      : thrown;
    if (!(known instanceof Fault)) throw thrown;
    return toResult<Data>(command, { data: {}, diagnostics: known.diagnostics, next: known.next });
  }
}

/** The part of a result that `--json` prints. */
export const toJson = ({ exitCode: _exitCode, text: _text, ...json }: Result) => json;
