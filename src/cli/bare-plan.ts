import { HOST_NAMES } from "../plan/agent-name.js";

/**
 * Everywhere else `--plan` takes a file, and would swallow the next word. After `agent screen` it may stand alone,
 * and is then given an empty value.
 */
export function withBarePlan(args: readonly string[]): string[] {
  const start = args.indexOf("agent");
  const [, verb] = args.slice(start).filter((word) => word !== "--json");
  const isFirstWord = args.slice(0, start).every((word) => word === "--json");
  if (start < 0 || !isFirstWord || verb !== "screen") return [...args];
  const isFile = (word = "-") => !word.startsWith("-") && !HOST_NAMES.some((host) => host === word);
  return args.map((word, index) => (word === "--plan" && !isFile(args[index + 1]) ? "--plan=" : word));
}
