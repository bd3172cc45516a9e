import { dig, sumAt, textAt } from "../formats/json.js";
import { isTable, type Table } from "../formats/toml.js";
import type { Agent, HostAgent } from "../plan/agent-name.js";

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
  /** Gets the JSON objects on its stdout, and those on its stderr. */
  read(objects: Table[], onStderr: Table[]): Said;
  /** Why it is waiting for its provider, if that is the last thing that it told. */
  waitsFor?(objects: Table[], stderr: string): string | undefined;
  /** It tells when work goes on again, so its silence after an error is a wait. */
  waitsSilently?: true;
  /** The variables that hold a key for which it is billed by use. */
  billedKeys: string[];
  /** It can be given a limit in dollars for one call. */
  takesCap?: true;
  reportsNoCost?: true;
}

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
    billedKeys: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
    takesCap: true,
    waitsFor(objects) {
      const last = objects.at(-1);
      return last?.subtype === "api_retry"
        ? `API Error: ${last.error_status ?? "connection error"} ${last.error}`
        : undefined;
    },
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
    billedKeys: ["CODEX_API_KEY"],
    waitsFor: (objects) => textAt(ofType(objects.slice(-1), "error")[0], "message"),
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
    billedKeys: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
    waitsFor: (_, stderr) => stderr.match(/^Attempt \d+ failed.*/gm)?.at(-1),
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
    billedKeys: [
      "ANTHROPIC_API_KEY",
      "OPENAI_API_KEY",
      "GOOGLE_GENERATIVE_AI_API_KEY",
      "OPENROUTER_API_KEY",
      "OPENCODE_API_KEY",
    ],
    waitsSilently: true,
    waitsFor: (_, stderr) =>
      stderr
        .match(/^.*stream error.*/gm)
        ?.at(-1)
        ?.replace(/^.*?\berror\.error=/, ""),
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

export const takesCap = (agent: Agent): boolean => "host" in agent && HOSTS[agent.host].takesCap === true;

/** Said in every preview that starts an agent. */
export const NO_SANDBOX_NOTICE = "Agents run with your rights and without asking, and their folder is not a sandbox.";
