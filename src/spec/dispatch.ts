import { commandLine } from "../agents/command-line.js";
import { NO_SANDBOX_NOTICE } from "../agents/hosts.js";
import { usageFault } from "../core/fault.js";
import { columns } from "../core/table.js";
import { count, paragraphs, quote } from "../core/wording.js";
import { type Agent, readAgentName } from "../plan/agent-name.js";
import { suppliedOracleDoubt } from "./missing-oracle.js";
import { clausesOf } from "./oracle.js";
import type { AgentOptions } from "./public.js";
import { type Spec, TIERS, tierOf } from "./schema.js";
import { CALL_MINUTES, type SpecSearch } from "./steps.js";

/** Only for the preview's rough figure, where the spec sets no budget. */
const ASSUMED_TOKENS = 50_000;

function chosen(role: string, name: string | undefined, command: string | undefined): Agent | undefined {
  if (name !== undefined && command !== undefined)
    throw usageFault(`\`--${role}\` and \`--${role}-command\` are both given.`, "Give one.");
  if (command?.trim()) return { command };
  if (name === undefined && command === undefined) return undefined;
  const agent = readAgentName(name ?? "");
  if ("problem" in agent)
    throw usageFault(
      `The ${role} ${quote(name ?? "")} cannot be used: ${agent.problem}.`,
      `Write it as \`--${role} "claude opus high"\`.`,
    );
  return agent;
}

export function agentsOf({ execution }: Spec, options: AgentOptions): Pick<SpecSearch, "worker" | "skeptic"> {
  const worker = chosen("worker", options.worker, options.workerCommand) ?? {
    ...chosen("worker", `claude ${execution.agentModel ?? ""}`, undefined),
    host: "claude",
    effort: execution.agentEffort,
  };
  return { worker, skeptic: chosen("skeptic", options.skeptic, options.skepticCommand) ?? worker };
}

type Dispatch = Pick<SpecSearch, "spec" | "worker" | "skeptic" | "repository">;

function toolPolicy({ spec: { toolPolicy }, worker, skeptic }: Dispatch): string {
  const isDenied = toolPolicy.webSearch === "none" && "host" in worker && "host" in skeptic;
  const requests = [
    toolPolicy.webSearch !== "full" && !isDenied && `\`webSearch: ${toolPolicy.webSearch}\``,
    toolPolicy.forbiddenLookups?.length && "`forbiddenLookups`",
    toolPolicy.allowedTools?.length && "`allowedTools`",
  ].filter(Boolean);
  const denied = isDenied && "The hosts' web tools are denied, though a shell can still reach the network.";
  return (
    [denied, requests.length > 0 && `Only a request, made in the prompt: ${requests.join(", ")}.`]
      .filter(Boolean)
      .join(" ") || "No limits."
  );
}

/** How agents are started, as rows of a label and a text. */
export function dispatchRows(dispatch: Dispatch): string[][] {
  const { spec, worker, skeptic, repository } = dispatch;
  const web = spec.toolPolicy.webSearch !== "none";
  const where = repository ? `a clean checkout of ${repository.commit.slice(0, 7)}` : "an empty folder";
  return [
    ["Worker", commandLine(worker, { web })],
    ["Skeptic", commandLine(skeptic, { web })],
    [
      "Dispatch",
      `A fresh process for each call, at most ${spec.search.maxConcurrentAgents} at a time and ${CALL_MINUTES} min each. Routes and the oracle get ${where}.`,
    ],
    ["Tools", toolPolicy(dispatch)],
    ...(spec.execution.agentType ? [["Not used", `\`agentType: ${spec.execution.agentType}\``]] : []),
  ];
}

function costRows({ search, verification, stopping }: Spec): string[][] {
  // A route's turn is its own call, one to reopen it, and its skeptics. One more call a round applies the sharing rule.
  const calls = stopping.maxRounds * (search.approaches.length * (2 + verification.verificationVotes) + 1);
  const budget = stopping.budgetTokens ?? undefined;
  return [
    [
      "Agents",
      `up to ${calls} calls, over at most ${count(stopping.maxRounds, "round")} of ${search.approaches.length} routes; one more to try the skeptic, and more where a skeptic gives no verdict`,
    ],
    [
      "Tokens",
      budget === undefined
        ? `no budget; ${calls * ASSUMED_TOKENS} if each call took ${ASSUMED_TOKENS}`
        : `a budget of ${budget}, which the last batch may overrun`,
    ],
  ];
}

/** What will be executed. A spec can hide the cost, and nothing else. */
export function previewSpec(dispatch: Dispatch, notes: readonly string[]): string {
  const { spec } = dispatch;
  const { verifier } = spec.verification;
  const rows = [
    ["Spec", `${spec.id}, ${TIERS[tierOf(spec)]}`],
    ["Oracle", verifier.command ?? ""],
    [
      "Passes if it",
      clausesOf(verifier)
        .map(([clause]) => clause)
        .join("; "),
    ],
    ["Files", verifier.artifactToVerify?.join(", ") ?? ""],
    ...dispatchRows(dispatch),
    ...(spec.execution.preview ? costRows(spec) : []),
  ];
  const supplied = suppliedOracleDoubt(verifier);
  return paragraphs(
    columns(rows.map((row) => row.map((cell) => cell.replaceAll("\n", " ⏎ ")))),
    supplied && `Warning: ${supplied} Keep the judging code beside the spec, and name it through $HOLDSHORT_SPEC_DIR.`,
    ...notes,
    "First the oracle and the skeptic are tried on empty files, to see that they start.",
    `${NO_SANDBOX_NOTICE} The oracle runs on what they wrote, with your rights too.`,
  );
}
