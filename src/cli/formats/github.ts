import { relative, resolve } from "node:path";
import type { Diagnostic } from "../../core/diagnostic.js";
import { printable } from "../../core/printable.js";
import type { Result } from "../../core/result.js";
import { gitTopOf } from "../../store/files.js";

const escaped = (text: string, marks: RegExp) => printable(text.replace(marks, encodeURIComponent));
const message = (text: string) => escaped(text, /[%\r\n]/g);
const property = (text: string) => escaped(text, /[%\r\n:,]/g);

function annotation({ severity, check, file, line, column, ...diagnostic }: Diagnostic): string {
  // GitHub looks for the file from the top of the repository, wherever the step ran.
  const path = file && relative(gitTopOf(process.cwd()) ?? ".", resolve(file));
  const properties = Object.entries({ file: path, line, col: column, title: `holdshort ${check}` });
  const given = properties.flatMap(([name, value]) => (value ? `${name}=${property(`${value}`)}` : []));
  return `::${severity} ${given.join(",")}::${message(`${diagnostic.message}\n${diagnostic.fix}`)}`;
}

/** Workflow commands that annotate the plan's lines, then the usual text for the log. */
export function github({ diagnostics, text }: Result): string {
  // The runner obeys `::` at the start of a line and `##[` anywhere in it.
  const log = text.replace(/^(\s*):(?=:)/gm, "$1: ").replaceAll("##[", "## [");
  return `${[...diagnostics.map(annotation), log].join("\n")}\n`;
}
