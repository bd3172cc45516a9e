/** One word for a POSIX shell. */
export const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Turns the arguments of one of our commands into a command line that runs as printed. */
export type FormatCommand = (args: string) => string;

const TAKES_NO_PLAN = /^(brief|spec|agent|install|mcp|import|scorer)\b/;

/** Starts commands with the program's name, and adds `--plan` where they need it. */
export const commandFormatter =
  ({ program = "holdshort" }: { program?: string }, plan?: string): FormatCommand =>
  (args) =>
    `${program} ${args}${plan === undefined || TAKES_NO_PLAN.test(args) ? "" : ` --plan ${shellWord(plan)}`}`;
