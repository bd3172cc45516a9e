import type { Agent } from "../plan/agent-name.js";
import { runShell, succeeded } from "../system/shell.js";
import { environmentFault } from "../text/fault.js";

/** Refuses a missing host before anything is spent. Later, a skeptic that cannot start would count against every result. */
export async function requireInstalled(agent: Agent, role: string): Promise<void> {
  if ("command" in agent || succeeded(await runShell(`command -v ${agent.host}`, { cwd: "/", seconds: 60 }))) return;
  throw environmentFault(
    `The ${role}'s program, \`${agent.host}\`, was not found on PATH.`,
    `Install it, or name another ${role}.`,
  );
}
