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
  /** The HTTP status with which its provider refused it. */
  status?: number;
  /** It stopped at the dollar cap that it was given. */
  capped?: boolean;
  tokens?: number;
  /** In US dollars. */
  cost?: number;
  model?: string;
}

interface Host {
  args(agent: HostAgent): string[];
  /** What denies its web tools. */
  offline(): { args?: string[]; env?: string };
  /** Gets the JSON objects on its stdout, and those on its stderr. */
  read(objects: Table[], onStderr: Table[]): Said;
  /** The flag that limits what one call may cost, in dollars. */
  capFlag?: string;
  reportsNoCost?: true;
}

const option = (flag: string, value: string | undefined) => (value ? [flag, value] : []);
const ofType = (objects: Table[], type: string) => objects.filter((object) => object.type === type);
const valuesOf = (table: unknown) => Object.values(isTable(table) ? table : {});

/** A status may come as a number, or at the start of a text. */
function statusIn(value: unknown): number | undefined {
  const status = Number.parseInt(`${value}`, 10);
  return status >= 400 && status < 600 ? status : undefined;
}

/** Gemini CLI's own code for a failed sign-in. */
const GEMINI_SIGNED_OUT = 41;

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
    capFlag: "--max-budget-usd",
    read(objects) {
      const last = objects.findLast((object) => "result" in object || "usage" in object);
      const counted = ["input_tokens", "output_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];
      const byModel = ["inputTokens", "outputTokens", "cacheCreationInputTokens", "cacheReadInputTokens"];
      const errors = Array.isArray(last?.errors) ? last.errors.join(" ") : "";
      return {
        text: textAt(last, "result"),
        error: last?.is_error ? textAt(last, "result") || errors || textAt(last, "subtype") || "an error" : undefined,
        status: statusIn(last?.api_error_status),
        capped: last?.subtype === "error_max_budget_usd",
        // `usage` leaves out subagents and side calls.
        tokens: sumAt(valuesOf(last?.modelUsage), ...byModel) ?? sumAt([last?.usage], ...counted),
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
    reportsNoCost: true,
    read(objects) {
      const error = textAt(ofType(objects, "turn.failed").at(-1), "error.message");
      return {
        text: textAt(
          objects.findLast((event) => dig(event, "item.type") === "agent_message"),
          "item.text",
        ),
        error,
        // A failed turn has only a message, which names the status.
        status: statusIn(/(?:unexpected|last) status:? (\d+)/.exec(error ?? "")?.[1]),
        tokens: sumAt(ofType(objects, "turn.completed"), "usage.input_tokens", "usage.output_tokens"),
      };
    },
  },
  gemini: {
    args: ({ model }) => [...option("-m", model), "--approval-mode", "yolo", "--skip-trust", "-o", "json"],
    // Any `--policy` replaces the user's own, deny rules included, so those are named again.
    offline: () => ({
      args: [templatePath("agents/gemini-no-web.toml"), ...usersGeminiPolicies()].flatMap((path) => ["--policy", path]),
    }),
    reportsNoCost: true,
    read(objects, onStderr) {
      const last = objects.at(-1) ?? onStderr.findLast((object) => isTable(object.error));
      const code = dig(last, "error.code");
      const models = dig(last, "stats.models");
      return {
        text: textAt(last, "response"),
        error: textAt(last, "error.message"),
        status: code === GEMINI_SIGNED_OUT ? 401 : statusIn(code),
        tokens: sumAt(valuesOf(models), "tokens.total"),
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
        status:
          dig(failure, "error.name") === "ProviderAuthError" ? 401 : statusIn(dig(failure, "error.data.statusCode")),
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

export const takesCap = (agent: Agent): boolean => "host" in agent && HOSTS[agent.host].capFlag !== undefined;

/** The exact shell command that starts an agent. Its prompt goes to stdin. */
export function commandLine(agent: Agent, web = false, dollars?: number): string {
  if ("command" in agent) return agent.command;
  const host = HOSTS[agent.host];
  const { args = [], env } = web ? {} : host.offline();
  // To the nearest cent, but never to nothing.
  const cap = host.capFlag && dollars !== undefined ? [host.capFlag, Math.max(0.01, dollars).toFixed(2)] : [];
  return [env, agent.host, ...[...host.args(agent), ...cap, ...args].map(shellWord)].filter(Boolean).join(" ");
}

/** Said in every preview that starts an agent. */
export const NO_SANDBOX_NOTICE = "Agents run with your rights and without asking, and their folder is not a sandbox.";
