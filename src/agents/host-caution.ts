import type { Agent } from "../plan/agent-name.js";
import { HOSTS } from "./hosts.js";

/** Claude Code's own test. Its exceptions are for the user to declare, so we never set them. */
const claudeRefusesUs = () =>
  process.getuid?.() === 0 && process.env.IS_SANDBOX !== "1" && !process.env.CLAUDE_CODE_BUBBLEWRAP;

/** What the host's own safeguards will keep an agent from doing here, for the owner to see before the go. */
export function hostCaution(agent: Agent): string | undefined {
  if ("command" in agent) return undefined;
  if (agent.host === "claude" && claudeRefusesUs())
    return "You are root, and Claude Code refuses `bypassPermissions` to root. Run the search as another user; in a container, start it with `--user`.";
  if (agent.host === "codex")
    return "Codex runs commands in its own sandbox: by default no network, no GPU, and no writing to `~/.cache`. `holdshort try` is judged outside it.";
  return undefined;
}

/** Why `budget_usd` does not bind this agent, where that is known beforehand. */
export const dollarCapCaution = (agent: Agent): string | undefined =>
  "host" in agent && HOSTS[agent.host].reportsNoCost
    ? `\`${agent.host}\` reports no cost, so \`budget_usd\` cannot hold for its calls.`
    : undefined;
