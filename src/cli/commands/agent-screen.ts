import { type ScreenOptions, screenAgent } from "../../commands/agent-screen.js";
import type { Action } from "../action.js";
import { terminalConfirm } from "../confirm.js";

export default ((options) => {
  const agent = [options.host, options.model, options.effort].filter(Boolean).join(" ");
  return screenAgent({ ...options, agent, confirm: terminalConfirm(options.signal) });
}) satisfies Action<ScreenOptions & { host?: string; model?: string; effort?: string }>;
