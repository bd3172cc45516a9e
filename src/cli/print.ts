import { printable } from "../text/printable.js";
import { type Result, toJson } from "../text/result.js";

/** Read off the raw arguments, so that a call that cannot be parsed still fails in the form it asked for. */
export function outputFormat(args: readonly string[]): string {
  const flags = args
    .slice(0, args.includes("--") ? args.indexOf("--") : undefined)
    .flatMap((arg) => (arg.startsWith("--format=") ? arg.split("=") : arg));
  if (flags.includes("--json")) return "json";
  return (flags.includes("--format") && flags[flags.lastIndexOf("--format") + 1]) || "text";
}

const COLOURS: [RegExp, number][] = [
  [/^(error(?= \[)|Not done:|Failed:| {2}unmet\b)/gm, 31],
  [/^(warning(?= \[)|Note:| {2}waiting\b)/gm, 33],
  [/^(Passed:| {2}proven\b)/gm, 32],
  [/^(## Step .*|Next:)/gm, 1],
];

function printText({ text, exitCode, data }: Result): void {
  // A report belongs on stdout even when it is bad news; a command that had nothing to give is an error.
  const stream = exitCode !== 0 && Object.keys(data).length === 0 ? process.stderr : process.stdout;
  const coloured = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  const paint = (now: string, [pattern, code]: [RegExp, number]) => now.replace(pattern, `\x1b[${code}m$&\x1b[0m`);
  stream.write(`${coloured ? COLOURS.reduce(paint, text) : text}\n`);
}

export async function printResult(result: Result, format: string): Promise<void> {
  process.exitCode = result.exitCode;
  // JSON leaves some control characters as they are; `printable` writes them as JSON's own escapes.
  if (format === "json") process.stdout.write(`${printable(JSON.stringify(toJson(result)))}\n`);
  else if (format === "github") process.stdout.write((await import("./formats/github.js")).github(result));
  else if (format === "junit") process.stdout.write((await import("./formats/junit.js")).junit(result));
  else if (format === "hook") {
    const { exitCode, stderr } = (await import("./formats/hook.js")).hook(result);
    process.stderr.write(stderr);
    process.exitCode = exitCode;
  } else printText(result);
}
