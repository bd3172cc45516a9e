import { screenAgent } from "../../commands/agent/screen.js";
import { type PlanScreenOptions, screenOnPlan } from "../../commands/agent/screen-on-plan.js";
import type { Action } from "../action.js";
import { terminalConfirm } from "../confirm.js";

export default ((given) => {
  const agent = [given.host, given.model, given.effort].filter(Boolean).join(" ");
  const options = { ...given, agent, confirm: terminalConfirm(given.signal) };
  return given.plan === undefined ? screenAgent(options) : screenOnPlan({ ...options, plan: given.plan || undefined });
}) satisfies Action<PlanScreenOptions & { host?: string; model?: string; effort?: string }>;
