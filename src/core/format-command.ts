/** One word for a POSIX shell. */
export const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/**
 * One word of a command that we print. On Windows, double quotes mean the same in cmd, PowerShell and Git Bash, until
 * the word holds something that one of them expands. No spelling suits all three then, and PowerShell's is used.
 */
export function commandWord(word: string, platform: string = process.platform): string {
  if (platform !== "win32") return shellWord(word);
  if (/^[\w+=:./-]+$/.test(word)) return word;
  return /["$`%!“”„]|\\(\\|$)/.test(word) ? `'${word.replace(/['‘’‚‛]/g, "$&$&")}'` : `"${word}"`;
}

/** Turns the arguments of one of our commands into a command line that runs as printed. */
export type FormatCommand = (args: string) => string;

const TAKES_NO_PLAN = /^(brief|spec|agent|install|mcp|import|scorer)\b/;

/** Starts commands with the program's name, and adds `--plan` where they need it. */
export const commandFormatter =
  ({ program = "holdshort" }: { program?: string }, plan?: string): FormatCommand =>
  (args) =>
    `${program} ${args}${plan === undefined || TAKES_NO_PLAN.test(args) ? "" : ` --plan ${commandWord(plan)}`}`;
