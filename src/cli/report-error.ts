import { CommanderError, type CommandUnknownOpts } from "@commander-js/extra-typings";
import { diagnose, error } from "../core/diagnostic.js";
import { nearest } from "../core/did-you-mean.js";
import { codeOf, messageOf } from "../core/fault.js";
import { type Refusal, toResult } from "../core/result.js";
import { oneLine } from "../core/wording.js";
import { UnknownCommand } from "./help.js";
import { printResult } from "./print.js";
import { programName } from "./program-name.js";

const BUG = 70;

const namesOf = (command: CommandUnknownOpts): string[] =>
  command.parent ? [...namesOf(command.parent), command.name()] : [];
const topOf = (command: CommandUnknownOpts): CommandUnknownOpts => (command.parent ? topOf(command.parent) : command);
const allBelow = ({ commands }: CommandUnknownOpts): CommandUnknownOpts[] => [
  ...commands,
  ...commands.flatMap(allBelow),
];

const typed = (command: CommandUnknownOpts, ...more: string[]) =>
  `\`${[programName(), ...namesOf(command), ...more].join(" ")}\``;

/** Suggests the command with the nearest name, at any depth. In a tie, one of `parent`'s own wins. */
function suggestion({ parent, word }: UnknownCommand): string {
  const commands = [...parent.commands, ...allBelow(topOf(parent))];
  const names = commands.map((command) => command.name());
  const meant = commands[names.indexOf(nearest(word, names) ?? "")];
  return meant ? `Did you mean ${typed(meant)}? ` : "";
}

function refusalFor(thrown: unknown, reached: CommandUnknownOpts): Refusal {
  const usage = (message: string, fix: string) => ({ diagnostics: [diagnose("usage", error(message, fix))] });
  if (thrown instanceof UnknownCommand)
    return usage(oneLine(thrown.message), `${suggestion(thrown)}See ${typed(thrown.parent, "--help")}.`);
  if (thrown instanceof CommanderError) {
    const message = thrown.code === "commander.help" ? "A command is needed." : thrown.message.replace(/^error: /, "");
    const dashes = reached.name() === "guide" ? " Put `--` before words that start with a dash." : "";
    return usage(oneLine(message), `See ${typed(reached, "--help")}.${dashes}`);
  }
  const detail = process.env.HOLDSHORT_DEBUG && thrown instanceof Error ? thrown.stack : messageOf(thrown);
  const fix = "Please report it, with what HOLDSHORT_DEBUG=1 prints.";
  return { diagnostics: [diagnose("bug", error(`Holdshort met a bug of its own: ${detail}`, fix))], exitCode: BUG };
}

/** Reports a call that could not be parsed, or a bug of ours, in the format that was asked for. */
export function reportError(thrown: unknown, reached: CommandUnknownOpts): Promise<void> {
  const [word] = codeOf(thrown) === "commander.unknownCommand" ? reached.args : [];
  const command = [...namesOf(reached), word].filter(Boolean).join(" ");
  const refusal = refusalFor(word === undefined ? thrown : new UnknownCommand(reached, word), reached);
  return printResult(toResult(command, refusal), reached.optsWithGlobals());
}
