import { stripVTControlCharacters } from "node:util";
import { clip } from "../core/wording.js";

/** Output as it would be left on a terminal: no colour codes, and of a redrawn line only its last state. */
export function terminalText(output: string): string {
  const text = stripVTControlCharacters(output).replace(/^\ufeff/, "");
  if (!/[\r\b]/.test(text)) return text;
  // Some progress bars go back with backspaces instead of a carriage return.
  const lastDrawn = (line: string) => line.split(/[\r\b]+/).findLast((drawn) => drawn.trim() !== "") ?? "";
  return text.split("\n").map(lastDrawn).join("\n");
}

export type Streams = { stdout: string; stderr: string };

/** The last lines of what a command printed, for a message. */
export function endOfOutput({ stdout, stderr }: Streams): string {
  const lines = (text: string) =>
    terminalText(text.slice(-20_000))
      .split("\n")
      // Stack frames would push the message out of sight.
      .filter((line) => line.trim() !== "" && !/^\s+at .*[:(]/.test(line));
  return [...lines(stdout).slice(-4), ...lines(stderr).slice(-10)].map((line) => clip(line.trimEnd(), 240)).join("\n");
}
