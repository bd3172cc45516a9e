import { some } from "../core/wording.js";
import type { Agent } from "../plan/agent-name.js";
import { HOSTS } from "./hosts.js";

/** The names of the variables here that hold a key for which this agent's host would be billed. */
const billedKeysOf = (agent: Agent): string[] =>
  "host" in agent ? HOSTS[agent.host].billedKeys.filter((name) => process.env[name]) : [];

/** The cap that a new plan gets with this worker, as fields. With no billed key there is none. */
export function firstCap(agent: Agent): Record<string, string> {
  if ("command" in agent || billedKeysOf(agent).length === 0) return {};
  return HOSTS[agent.host].reportsNoCost ? { budget_tokens: "30000000" } : { budget_usd: "50" };
}

export function describeBilling(agents: readonly Agent[]): string | undefined {
  const keys = [...new Set(agents.flatMap(billedKeysOf))];
  return keys.length > 0
    ? `${some(keys)} is set, so calls may be billed to that key, and not to a subscription.`
    : undefined;
}
