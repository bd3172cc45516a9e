import { CommanderError } from "commander";
import { diagnose, error } from "../text/diagnostic.js";
import { messageOf } from "../text/fault.js";
import { oneLine } from "../text/printable.js";
import { toResult } from "../text/result.js";
import { outputFormat, printResult } from "./print.js";
import { programName } from "./program-name.js";

const GROUPS = ["setup", "brief", "spec", "agent"];
const BUG = 70;

/** Reports a call that could not be parsed, or a bug of ours, in the format that was asked for. */
export function reportMishap(thrown: unknown, args: readonly string[]): Promise<void> {
  const words = args.filter((arg, index) => !arg.startsWith("-") && args[index - 1] !== "--plan");
  const named = words.slice(0, GROUPS.includes(words[0] ?? "") ? 2 : 1);
  const command = named.join(" ");
  if (!(thrown instanceof CommanderError)) {
    const detail = process.env.HOLDSHORT_DEBUG && thrown instanceof Error ? thrown.stack : messageOf(thrown);
    const finding = error(
      `Holdshort met a bug of its own: ${detail}`,
      "Please report it, with what HOLDSHORT_DEBUG=1 prints.",
    );
    return printResult(
      toResult(command, { data: {}, diagnostics: [diagnose("bug", finding)], exitCode: BUG }),
      outputFormat(args),
    );
  }
  const message =
    thrown.code === "commander.help" ? "A command is needed." : oneLine(thrown.message.replace(/^error: /, ""));
  const known = thrown.code === "commander.unknownCommand" ? named.slice(0, -1) : named;
  const dashes = command === "guide" ? " Put `--` before words that start with a dash." : "";
  const finding = error(message, `See \`${[programName(), ...known, "--help"].join(" ")}\`.${dashes}`);
  return printResult(toResult(command, { data: {}, diagnostics: [diagnose("usage", finding)] }), outputFormat(args));
}
