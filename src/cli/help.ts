import { CommanderError, type CommandUnknownOpts } from "@commander-js/extra-typings";
import { add } from "./declare.js";

/** A word that names no command of `parent`. */
export class UnknownCommand extends CommanderError {
  constructor(
    readonly parent: CommandUnknownOpts,
    readonly word: string,
  ) {
    super(1, "holdshort.unknownCommand", `unknown command '${word}'`);
  }
}

function subcommand(parent: CommandUnknownOpts, word: string): CommandUnknownOpts {
  const found = parent.commands.find((command) => command.name() === word);
  if (!found) throw new UnknownCommand(parent, word);
  return found;
}

/** Commander's own `help` reads only one word, and does not refuse a wrong one. */
export function addHelpCommand(parent: CommandUnknownOpts, example: string): void {
  add(parent, "help [command...]", "show a command's flags, with an example", example).action((words) =>
    words.reduce(subcommand, parent).help(),
  );
}
