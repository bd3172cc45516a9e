import { isatty } from "node:tty";
import type { Toned } from "../core/message.js";
import { printable } from "../core/printable.js";
import { type Result, toJson } from "../core/result.js";
import { write } from "./write.js";

const COLOURS: Record<Toned["tone"], number> = { bad: 31, caution: 33, good: 32, strong: 1 };

/** The flags that choose how a result is printed. */
export interface FormatFlags {
  json?: boolean;
  format?: string;
}

function printText({ text, spans, exitCode, data }: Result): void {
  // A report belongs on stdout even when it is bad news; a command that had nothing to give is an error.
  const stream = exitCode !== 0 && Object.keys(data).length === 0 ? "stderr" : "stdout";
  const coloured = isatty(stream === "stdout" ? 1 : 2) && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  const paint = (span: string | Toned) =>
    typeof span === "string" ? span : `\x1b[${COLOURS[span.tone]}m${span.text}\x1b[0m`;
  write(stream, `${coloured ? spans.map(paint).join("") : text}\n`);
}

export async function printResult(result: Result, flags: FormatFlags): Promise<void> {
  const format = flags.json ? "json" : flags.format;
  process.exitCode = result.exitCode;
  // JSON leaves some control characters as they are; `printable` writes them as JSON's own escapes.
  if (format === "json") write("stdout", `${printable(JSON.stringify(toJson(result)))}\n`);
  else if (format === "github") write("stdout", (await import("./formats/github.js")).github(result));
  else if (format === "junit") write("stdout", (await import("./formats/junit.js")).junit(result));
  else if (format === "hook") {
    const { exitCode, stderr } = (await import("./formats/hook.js")).hook(result);
    process.exitCode = exitCode;
    write("stderr", stderr);
  } else printText(result);
}
