import { type Diagnostic, diagnosticMessage, exitCodeOf, type Problem, toDiagnostic } from "./diagnostic.js";
import { codeOf, environmentFault, Fault, messageOf } from "./fault.js";
import { commandFormatter, type FormatCommand } from "./format-command.js";
import {
  joinMessages,
  type Message,
  messageParagraphs,
  plainText,
  say,
  type Toned,
  toned,
  withCommands,
} from "./message.js";
import { printable } from "./printable.js";

interface Envelope {
  format: 1;
  command: string;
  diagnostics: Diagnostic[];
  next: string | null;
  exitCode: number;
  /** The same result for a person to read, free of control characters. */
  text: string;
  /** `text` in parts, for a terminal that shows colour. */
  spans: (string | Toned)[];
}

/**
 * What every command returns. When it is `ok`, its data is complete; otherwise the data is as much as it had to give.
 * All but `exitCode`, `text` and `spans` is what `--json` prints.
 */
export type Result<Data = object> = Envelope & ({ ok: true; data: Data } | { ok: false; data: Partial<Data> });

/** The text is `before`, the diagnostics, `after` and `next`, unless it is given whole. */
interface Said {
  diagnostics?: readonly Problem[];
  next?: string | null;
  exitCode?: number;
  before?: Message;
  after?: Message;
  text?: Message;
  /** Writes out the commands in the rest. The default knows the program's name, and no plan. */
  formatCommand?: FormatCommand;
}

/** A command that could not finish, with whatever data it has. It never exits 0. */
export interface Refusal<Data = object> extends Said {
  data?: undefined;
  partial?: Partial<Data>;
}

/** A result in the making. */
export type Reply<Data> = (Said & { data: Data }) | Refusal<Data>;

export function toResult<Data>(command: string, reply: Reply<Data>): Result<Data> {
  const { next = null, formatCommand = commandFormatter({}) } = reply;
  const diagnostics = (reply.diagnostics ?? []).map((problem) => toDiagnostic(problem, formatCommand));
  const exitCode = (reply.exitCode ?? exitCodeOf(diagnostics)) || Number(reply.data === undefined);
  const said =
    reply.text ??
    messageParagraphs(
      reply.before,
      joinMessages(diagnostics.map(diagnosticMessage), "\n"),
      reply.after,
      next && say`${toned("strong", "Next:")} ${next}`,
    );
  const spans = withCommands(said, formatCommand).map((span) =>
    typeof span === "string" ? printable(span) : { ...span, text: printable(span.text) },
  );
  const rest = { diagnostics, next, exitCode, text: plainText(spans), spans };
  if (reply.data !== undefined && exitCode === 0) return { format: 1, ok: true, command, data: reply.data, ...rest };
  return { format: 1, ok: false, command, data: reply.data ?? (reply as Refusal<Data>).partial ?? {}, ...rest };
}

const MACHINE_CODES = /^E(ACCES|PERM|ROFS|NOSPC|DQUOT|FBIG|NOTDIR|ISDIR|EXIST|MFILE|NAMETOOLONG|LOOP|IO|NOENT)$/;

/** An expected failure as a reply. Anything else is a bug, and is thrown on. */
export function replyToError(thrown: unknown): Said {
  const known = MACHINE_CODES.test(codeOf(thrown) ?? "")
    ? environmentFault(messageOf(thrown), "Check that path, its permissions and the free space, then try again.")
    : thrown;
  if (!(known instanceof Fault)) throw thrown;
  return { diagnostics: known.diagnostics, next: known.next };
}

/** Does a command's work. An expected failure becomes a result; only a bug is thrown. */
export async function respond<Data>(
  command: string,
  options: { program?: string },
  work: () => Promise<Reply<NoInfer<Data>>>,
): Promise<Result<Data>> {
  return toResult<Data>(command, { formatCommand: commandFormatter(options), ...(await work().catch(replyToError)) });
}

/** The part of a result that `--json` prints. */
export const toJson = ({ exitCode: _exitCode, text: _text, spans: _spans, ...json }: Result) => json;
