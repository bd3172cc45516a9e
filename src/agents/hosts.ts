import { shellWord } from "../core/format-command.js";
import { dig, sumAt, textAt } from "../formats/json.js";
import { isTable, type Table } from "../formats/toml.js";
import type { Agent, HostAgent } from "../plan/agent-name.js";
import { templatePath } from "../store/templates.js";
import { usersGeminiPolicies } from "./gemini-policies.js";

/** What a host's output says. Whatever it leaves out stays unknown. */
export interface Said {
  text?: string;
  error?: string;
  tokens?: number;
  /** In US dollars. */
  cost?: number;
  model?: string;
}

interface Host {
  args(agent: HostAgent): string[];
  /** What denies its web tools. */
  offline(): { args?: string[]; env?: string };
  read(objects: Table[]): Said;
}

const option = (flag: string, value: string | undefined) => (value ? [flag, value] : []);
const ofType = (objects: Table[], type: string) => objects.filter((object) => object.type === type);

/** A host may use a small model on the side, so the one that did the most is named. */
function busiest(models: unknown, path: string): string | undefined {
  const used = Object.entries(isTable(models) ? models : {}).map(([name, usage]) => ({
    name,
    amount: sumAt([usage], path) ?? 0,
  }));
  return used.sort((a, b) => b.amount - a.amount)[0]?.name;
}

export const HOSTS: Record<HostAgent["host"], Host> = {
  claude: {
    args: ({ model, effort }) => [
      "-p",
      ...option("--model", model),
      ...option("--effort", effort),
      "--permission-mode",
      "bypassPermissions",
      "--output-format",
      "json",
    ],
    offline: () => ({ args: ["--disallowedTools", "WebFetch", "WebSearch"] }),
    read(objects) {
      const last = objects.findLast((object) => "result" in object || "usage" in object);
      const counted = ["input_tokens", "output_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];
      return {
        text: textAt(last, "result"),
        error: last?.is_error ? (textAt(last, "result") ?? textAt(last, "subtype") ?? "an error") : undefined,
        tokens: sumAt([last?.usage], ...counted),
        cost: sumAt([last], "total_cost_usd"),
        model: busiest(last?.modelUsage, "outputTokens"),
      };
    },
  },
  codex: {
    // Codex calls `-c` deprecated, but has no other way to set these two keys short of writing in the user's config.
    args: ({ model, effort }) => [
      "exec",
      "-",
      ...option("-m", model),
      ...option("-c", effort && `model_reasoning_effort="${effort}"`),
      "-s",
      "workspace-write",
      "--json",
    ],
    offline: () => ({ args: ["-c", 'web_search="disabled"'] }),
    read: (objects) => ({
      text: textAt(
        objects.findLast((event) => dig(event, "item.type") === "agent_message"),
        "item.text",
      ),
      error: textAt(ofType(objects, "turn.failed").at(-1), "error.message"),
      tokens: sumAt(ofType(objects, "turn.completed"), "usage.input_tokens", "usage.output_tokens"),
    }),
  },
  gemini: {
    args: ({ model }) => [...option("-m", model), "--approval-mode", "yolo", "--skip-trust", "-o", "json"],
    // Any `--policy` replaces the user's own, deny rules included, so those are named again.
    offline: () => ({
      args: [templatePath("agents/gemini-no-web.toml"), ...usersGeminiPolicies()].flatMap((path) => ["--policy", path]),
    }),
    read(objects) {
      const last = objects.at(-1);
      const models = dig(last, "stats.models");
      return {
        text: textAt(last, "response"),
        error: textAt(last, "error.message"),
        tokens: sumAt(Object.values(isTable(models) ? models : {}), "tokens.total"),
        model: busiest(models, "tokens.total"),
      };
    },
  },
  opencode: {
    args: ({ model, effort }) => [
      "run",
      ...option("-m", model),
      ...option("--variant", effort),
      "--auto",
      "--format",
      "json",
    ],
    offline: () => ({ env: `OPENCODE_PERMISSION='{"webfetch":"deny","websearch":"deny"}'` }),
    read(objects) {
      const [failure] = ofType(objects, "error");
      const steps = ofType(objects, "step_finish").map((event) => event.part);
      return {
        text: textAt(ofType(objects, "text").at(-1), "part.text"),
        error: failure && (textAt(failure, "error.data.message") ?? textAt(failure, "error.message") ?? "an error"),
        tokens: sumAt(
          steps,
          "tokens.input",
          "tokens.output",
          "tokens.reasoning",
          "tokens.cache.read",
          "tokens.cache.write",
        ),
        // It reports 0 for a model whose price it does not know.
        cost: sumAt(steps, "cost") || undefined,
      };
    },
  },
};

/** The exact shell command that starts an agent. Its prompt goes to stdin. */
export function commandLine(agent: Agent, web = false): string {
  if ("command" in agent) return agent.command;
  const host = HOSTS[agent.host];
  const { args = [], env } = web ? {} : host.offline();
  return [env, agent.host, ...[...host.args(agent), ...args].map(shellWord)].filter(Boolean).join(" ");
}
