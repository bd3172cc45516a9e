import { environmentFault } from "../core/fault.js";
import { findProgram } from "../exec/find-program.js";
import type { Agent } from "../plan/agent-name.js";

/** Refuses a missing host before anything is spent. Later, a skeptic that cannot start would count against every result. */
export function requireInstalled(agent: Agent, role: string): void {
  if ("command" in agent || findProgram(agent.host)) return;
  throw environmentFault(
    `The ${role}'s program, \`${agent.host}\`, was not found on PATH.`,
    `Install it, or name another ${role}.`,
  );
}
