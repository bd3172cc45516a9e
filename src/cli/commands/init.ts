import { init } from "../../commands/init/init.js";
import type { Action } from "../action.js";

export default (async (options) => {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return init(options);
  const { terminalPrompter } = await import("../terminal-prompter.js");
  return init({ ...options, prompter: terminalPrompter(options.signal) });
}) satisfies Action;
