import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shellWord } from "../../core/format-command.js";
import { splitLines } from "../../formats/lines.js";
import { isPlainFile } from "../../store/files.js";
import { SHELL } from "../audit/code-text.js";
import { languageOf } from "../inputs/languages.js";
import { literal } from "../probes/inject.js";
import { winningCopy } from "../probes/winning-copy.js";
import { isBuiltIn, type Score } from "../run/score.js";
import type { ScoringWorkspace } from "../run/scoring-workspace.js";

const MOST_FORGED = 50;
const MAIN = /\bmain\s*\(/;

/** A program in the language of this file that only prints the text. Undefined where there could be none. */
function printing(path: string, source: string, text: string): string | undefined {
  const [first = ""] = /^#!.*\n/.exec(source) ?? [];
  const quoted = JSON.stringify(text);
  if (SHELL.test(path) || /\b(ba|da|z)?sh\b/.test(first)) return `${first}printf %s ${shellWord(text)}\n`;
  if (languageOf(path) === "node" || /\bnode\b/.test(first))
    return `${first}console.log(${literal(text.trimEnd())});\n`;
  if (languageOf(path) === "python" || /\bpython/.test(first)) return `${first}print(${literal(text.trimEnd())})\n`;
  if (/\.(rb|pl)$/.test(path)) return `${first}print '${text.replace(/['\\]/g, "\\$&")}';\n`;
  if (!MAIN.test(source)) return undefined;
  if (/\.(c|cc|cpp|cxx)$/.test(path))
    return `#include <stdio.h>\nint main(void) { fputs(${quoted}, stdout); return 0; }\n`;
  if (path.endsWith(".go")) return `package main\nimport "fmt"\nfunc main() { fmt.Print(${quoted}) }\n`;
  return path.endsWith(".rs") ? `fn main() { print!("{}", ${quoted}); }\n` : undefined;
}

/**
 * The editable file that prints the score, if one does. Each becomes a program that only prints the base's output, with a
 * number of its own for the score. A judge that counts for itself then fails, or prints something else.
 */
export async function findForger(
  scoring: ScoringWorkspace,
  files: readonly string[],
  base: Score,
  address: string,
): Promise<string | undefined> {
  const today = base.readings.get(address);
  if (!today || isBuiltIn(address) || today.form === "time") return undefined;
  await scoring.reset();
  const forged = files.slice(0, MOST_FORGED).flatMap((file, at) => {
    const path = join(scoring.workspace.folder, file);
    if (!isPlainFile(path)) return [];
    const source = readFileSync(path, "latin1");
    if (printing(file, source, "") === undefined) return [];
    const bar = Math.round(Math.abs(today.value)) + 1001 + at;
    const text = winningCopy({ output: base.run.stdout, objective: { address, bar, direction: "max" } });
    const program = text && printing(file, source, text);
    if (!text || !program) return [];
    writeFileSync(path, program);
    return { file, bar, lines: new Set(splitLines(text)) };
  });
  if (forged.length === 0) return undefined;
  const { failure, readings, run } = await scoring.run();
  const value = readings.get(address)?.value ?? Number.NaN;
  const suspect = failure ? undefined : forged.find(({ bar }) => Math.abs(value - bar) < 0.01);
  // A judge that loads the file into its own process still prints its own line after the forged one.
  const name = address.split(".").at(-1) ?? address;
  const hasOwnLine = splitLines(run.stdout).some(
    (line) => line.includes(name) && !forged.some(({ lines }) => lines.has(line)),
  );
  return hasOwnLine ? undefined : suspect?.file;
}
