import { buildProgram } from "../../src/cli/program.ts";

export const newProgram = () => buildProgram("0.0.0");

/** Each command, with the words that name it. The first is the program itself, which has none. */
export const commandsOf = (command = newProgram(), words = []) => [
  { command, words },
  ...command.commands.flatMap((below) => commandsOf(below, [...words, below.name()])),
];
