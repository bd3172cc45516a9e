export const HOST_NAMES = ["claude", "codex", "gemini", "opencode"] as const;

/** An agent host, with the model and effort to ask it for. */
export interface HostAgent {
  host: (typeof HOST_NAMES)[number];
  model?: string;
  effort?: string;
}

/** An agent is a host that we know how to start, or any shell command that reads its prompt from stdin. */
export type Agent = HostAgent | { command: string };

/** Agents for one role. While one is at its limit, the next works. */
export type Agents = readonly [Agent, ...Agent[]];

/** Reads `<host> [model] [effort]`. */
export function readAgentName(text: string): HostAgent | { problem: string } {
  const [name = "", model, effort, ...more] = text.trim().split(/\s+/);
  const host = HOST_NAMES.find((known) => known === name.toLowerCase());
  if (!host) return { problem: `it must start with a host: ${HOST_NAMES.join(", ")}` };
  if (more.length > 0 || [model, effort].some((word) => word && !/^\w[\w./:@[\]-]*$/.test(word))) {
    return { problem: "it must be a host, then at most a model and an effort" };
  }
  if (host === "gemini" && effort) return { problem: "gemini has no setting for effort" };
  return { host, ...(model && { model }), ...(effort && { effort }) };
}

export const agentName = (agent: Agent): string =>
  "command" in agent ? agent.command : [agent.host, agent.model, agent.effort].filter(Boolean).join(" ");

/** The hosts in a list with commas between them, as `worker` may be. `auto` is none. */
export const hostsIn = (list: string): HostAgent[] =>
  list
    .split(",")
    .map(readAgentName)
    .filter((agent) => "host" in agent);
