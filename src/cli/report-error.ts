import { type Command, CommanderError } from "commander";
import { diagnose, error } from "../core/diagnostic.js";
import { codeOf, messageOf } from "../core/fault.js";
import { toResult } from "../core/result.js";
import { oneLine } from "../core/wording.js";
import { printResult } from "./print.js";
import { programName } from "./program-name.js";

const BUG = 70;

const namesOf = (command: Command): string[] => (command.parent ? [...namesOf(command.parent), command.name()] : []);

/** Reports a call that could not be parsed, or a bug of ours, in the format that was asked for. */
export function reportError(thrown: unknown, reached: Command): Promise<void> {
  const known = namesOf(reached);
  const unknown = codeOf(thrown) === "commander.unknownCommand" ? reached.args.slice(0, 1) : [];
  const command = [...known, ...unknown].join(" ");
  if (!(thrown instanceof CommanderError)) {
    const detail = process.env.HOLDSHORT_DEBUG && thrown instanceof Error ? thrown.stack : messageOf(thrown);
    const finding = error(
      `Holdshort met a bug of its own: ${detail}`,
      "Please report it, with what HOLDSHORT_DEBUG=1 prints.",
    );
    return printResult(
      toResult(command, { diagnostics: [diagnose("bug", finding)], exitCode: BUG }),
      reached.optsWithGlobals(),
    );
  }
  const message =
    thrown.code === "commander.help" ? "A command is needed." : oneLine(thrown.message.replace(/^error: /, ""));
  const dashes = command === "guide" ? " Put `--` before words that start with a dash." : "";
  const finding = error(message, `See \`${[programName(), ...known, "--help"].join(" ")}\`.${dashes}`);
  return printResult(toResult(command, { diagnostics: [diagnose("usage", finding)] }), reached.optsWithGlobals());
}
