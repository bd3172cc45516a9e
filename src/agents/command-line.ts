import { quietly } from "../core/fault.js";
import { shellWord } from "../core/format-command.js";
import type { Agent, HostAgent } from "../plan/agent-name.js";
import { templatePath } from "../store/templates.js";
import { codexServers, opencodeServers, usersGeminiPolicies } from "./host-settings.js";

/** How a host is to be started. */
export interface Start {
  cwd?: string;
  /** Leaves its web tools on. */
  web?: boolean;
  /** Leaves the owner's MCP servers on. */
  mcp?: boolean;
  /** The most that it may cost, where it takes a cap. */
  dollars?: number;
  /** One more folder that it may write. */
  scratch?: string;
  /** Its own sandbox cannot start inside ours. */
  cannotNest?: boolean;
}

type Words = (string | false | undefined | Words)[];

const option = (flag: string, value: string | false | undefined) => (value ? [flag, value] : []);

/** Adds to the settings that the owner gives OpenCode in this variable. */
function withoutServers(names: readonly string[]): string | undefined {
  const given = quietly(() => JSON.parse(process.env.OPENCODE_CONFIG_CONTENT ?? "")) ?? {};
  const all = [...names, ...Object.keys(given.mcp ?? {})];
  const mcp = Object.fromEntries(all.map((name) => [name, { enabled: false }]));
  return all.length > 0 ? JSON.stringify({ ...given, mcp }) : undefined;
}

const STARTS: Record<HostAgent["host"], (how: HostAgent & Start) => { args: Words; env?: NodeJS.ProcessEnv }> = {
  claude: ({ model, effort, web, mcp, dollars }) => ({
    env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1" },
    args: [
      ["-p", option("--model", model), option("--effort", effort), "--permission-mode", "bypassPermissions"],
      ["--output-format", "stream-json", "--verbose", "--no-session-persistence", !mcp && "--strict-mcp-config"],
      // To the nearest cent, but never to nothing.
      option("--max-budget-usd", dollars !== undefined && Math.max(0.01, dollars).toFixed(2)),
      !web && ["--disallowedTools", "WebFetch", "WebSearch"],
    ],
  }),
  // Codex calls `-c` deprecated, but has no other way to set these keys short of writing in the user's config.
  codex: ({ model, effort, web, mcp, scratch, cannotNest }) => ({
    args: [
      ["exec", "-", option("-m", model), "-s", cannotNest ? "danger-full-access" : "workspace-write"],
      [option("--add-dir", scratch), "--json", "--ephemeral"],
      [
        effort && `model_reasoning_effort="${effort}"`,
        // A login shell would set the PATH anew, and lose `holdshort` and any virtual environment.
        "allow_login_shell=false",
        "features.memories=false",
        !web && 'web_search="disabled"',
        ...(mcp ? [] : ["features.apps=false", ...codexServers().map((name) => `mcp_servers.${name}.enabled=false`)]),
      ].map((setting) => option("-c", setting)),
    ],
  }),
  gemini: ({ model, web, mcp }) => ({
    args: [
      [option("-m", model), "--approval-mode", "yolo", "--skip-trust", "-o", "json"],
      // An empty list would allow every server.
      option("--allowed-mcp-server-names", !mcp && "holdshort-allows-none"),
      // Any `--policy` replaces the user's own, deny rules included, so those are named again.
      !web && [templatePath("agents/gemini-no-web.toml"), ...usersGeminiPolicies()].map((path) => ["--policy", path]),
    ],
  }),
  opencode: ({ model, effort, web, mcp, cwd }) => ({
    env: {
      OPENCODE_PERMISSION: web ? undefined : '{"webfetch":"deny","websearch":"deny"}',
      OPENCODE_CONFIG_CONTENT: mcp ? undefined : withoutServers(opencodeServers(cwd)),
    },
    args: [
      ["run", option("-m", model), option("--variant", effort), "--auto", "--format", "json"],
      // Only its log says why it waits.
      ["--print-logs", "--log-level", "ERROR"],
    ],
  }),
};

const flattened = (words: Words): string[] =>
  words.flatMap((word) => (Array.isArray(word) ? flattened(word) : word || []));

/** The exact shell command that starts an agent. Its prompt goes to stdin. */
export function commandLine(agent: Agent, start: Start = {}): string {
  if ("command" in agent) return agent.command;
  const { args, env = {} } = STARTS[agent.host]({ ...agent, ...start });
  const variables = Object.entries(env).flatMap(([name, value]) => (value ? `${name}=${shellWord(value)}` : []));
  return [...variables, agent.host, ...flattened(args).map(shellWord)].join(" ");
}
