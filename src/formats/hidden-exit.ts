import parseShell from "shell-quote/parse.js";

/** Commands that only feed a pipe, and whose failure the next one would show. */
const FEEDS =
  /^(cat|echo|printf|yes|seq|ls|find|git|du|wc|head|tail|grep|sed|awk|cut|sort|tr|tee|jq|tar|gzip|zcat|xz)$/;

/** The first program in a command line whose exit code a pipe hides. */
export function hiddenByPipe(command: string): string | undefined {
  if (!command.includes("|") || /pipefail|PIPESTATUS/.test(command)) return undefined;
  let program: string | undefined;
  try {
    for (const token of parseShell(command.replaceAll("\n", " ; "), () => "$")) {
      const op = typeof token === "object" && "op" in token ? token.op : undefined;
      if (typeof token === "string" && !/^\w+=/.test(token)) program ??= token;
      if ((op === "|" || op === "|&") && program && !FEEDS.test(program)) return program;
      if (op && /^(\|[|&]?|&&|;|\()$/.test(op)) program = undefined;
    }
  } catch {
    // The shell will refuse it too, and say why.
  }
  return undefined;
}
