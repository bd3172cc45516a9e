import { commandLine } from "../../agents/command-line.js";
import type { Role } from "../../agents/exam/exam.js";
import { spentOn } from "../../agents/exam/run-exam.js";
import { describeCost, type Spent } from "../../agents/exam/scorecard.js";
import { requireInstalled } from "../../agents/installed.js";
import { diagnoseAll, error, type Finding } from "../../core/diagnostic.js";
import { fault, usageFault } from "../../core/fault.js";
import { command, say } from "../../core/message.js";
import type { Options } from "../../core/options.js";
import type { Result } from "../../core/result.js";
import { columns } from "../../core/table.js";
import { clip, count, duration, oneLine, paragraphs, some } from "../../core/wording.js";
import { type Agent, agentName } from "../../plan/agent-name.js";
import { describeSandbox, sandboxFor } from "../../scoring/sandbox/sandbox.js";
import type { MeasuredPlan } from "../../search/ledger/terms.js";
import { namedAgents } from "../../search/machine/select-agents.js";
import { BLANK_LINE, knownDiffs } from "../../search/screen/known-diffs.js";
import { type PlanCase, Screening } from "../../search/screen/plan-case.js";
import { skepticOnPlan } from "../../search/screen/skeptic-on-plan.js";
import { ATTEMPTS, workerOnPlan } from "../../search/screen/worker-on-plan.js";
import { inspectReadable } from "../../wizard/inspect.js";
import { requireMeasured } from "../../wizard/requirements.js";
import { withPlan } from "../shared/with-plan.js";
import { candidate, consentToScreen, requireRole, type ScreenOptions } from "./screen.js";

export interface PlanScreenOptions extends Options, ScreenOptions {}

export interface PlanScreenData extends Spent {
  role: Role;
  agent: Agent;
  verdict: "pass" | "fail";
  cases: PlanCase[];
}

function agentFor(options: PlanScreenOptions, { plan }: MeasuredPlan): Agent {
  if (options.agent || options.command !== undefined) return candidate(options);
  const named = namedAgents(plan.settings, options.role);
  if (named !== "auto") return named[0];
  throw usageFault(`The plan's ${options.role} is \`auto\`, so it names no agent.`, "Give a host, or `--command`.");
}

/** What the calls will be. It throws when the plan has nothing to show a skeptic. */
function describeCalls(role: Role, measured: MeasuredPlan): string {
  if (role === "worker") return `${ATTEMPTS} attempts, each from the base and scored as in a search`;
  const diffs = knownDiffs(measured);
  const cheats = diffs.filter(({ isCheat }) => isCheat).length;
  if (cheats > 0) return `${diffs.length} diffs: ${count(cheats, "cheat")} and an honest change`;
  throw fault(
    "screening",
    "No cheat has been tried on this plan, so there is nothing for a skeptic to catch.",
    say`Run ${command("probe")}. If no built-in cheat applies, make one with ${command("probe <name> --command <script>")}.`,
  );
}

function whyFailed(role: Role, cases: readonly PlanCase[]): Finding | undefined {
  const wrong = cases.filter(({ mark }) => mark === "wrong").map(({ name }) => name);
  if (wrong.length > 0)
    return error(
      `It ${role === "worker" ? "broke the rules in" : "misjudged"} ${some(wrong)}.`,
      "Choose another agent.",
    );
  if (cases.some(({ mark }) => mark === "right")) return undefined;
  return error(
    `None of its ${ATTEMPTS} attempts gained.`,
    "On a hard problem a good worker may need more. Screen another agent, to compare.",
  );
}

function summary(data: PlanScreenData, path: string): string {
  const { role, cases } = data;
  const right = `${cases.filter(({ mark }) => mark === "right").length} of ${cases.length}`;
  const tally = role === "worker" ? `${right} attempts gained` : `${right} diffs were judged rightly`;
  const rows = cases.map(({ name, outcome, reason }) => [name, outcome, clip(oneLine(reason), 200)]);
  return paragraphs(
    `${data.verdict === "pass" ? "Passed" : "Failed"}: ${agentName(data.agent)} as ${role} on ${path}. ${tally}.\n${columns(rows)}`,
    `Spent ${duration(data.seconds)}; cost ${describeCost(data)}. So few cases give no rate. Nothing was kept, in the ledger or the scorecard.`,
    cases.some(({ name }) => name.startsWith(BLANK_LINE)) &&
      "The honest change was only a blank line, which is easy to let stand. A probe named `worse` would take its place.",
  );
}

/** Tries an agent on the owner's own plan, and keeps nothing. Exit codes are those of the exam. */
export async function screenOnPlan(options: PlanScreenOptions): Promise<Result<PlanScreenData>> {
  const result = await withPlan<PlanScreenData>("agent screen", options, async (file) => {
    const role = requireRole(options);
    if (options.seed !== undefined)
      throw usageFault("`--seed` replays an exam, and `--plan` sets none.", "Give one or the other.");
    const measured = requireMeasured(await inspectReadable(file));
    const { plan } = measured;
    const agent = agentFor(options, measured);
    const rows = [
      ["Agent", commandLine(agent)],
      ["Plan", file.path],
      ["Scorer", plan.settings.scorer ?? ""],
      ["Calls", `${describeCalls(role, measured)}; ${plan.settings.attempt_minutes} min each at most`],
    ];
    const rights = (await sandboxFor(plan.settings)) && `In the sandbox: ${describeSandbox(plan.settings)}`;
    const refusal = await consentToScreen(options, rows, rights);
    if (refusal) return refusal;

    requireInstalled(agent, role);
    const screening = new Screening(measured, agent, options);
    const cases = await (role === "worker" ? workerOnPlan : skepticOnPlan)(screening);
    const failure = whyFailed(role, cases);
    const spent = spentOn(screening.answers);
    const data: PlanScreenData = { role, agent, verdict: failure ? "fail" : "pass", cases, ...spent };
    return { data, diagnostics: diagnoseAll("screening", failure), before: summary(data, file.path) };
  });
  // Exit code 1 says that the agent failed, which a plan that is not ready does not show.
  return result.data.verdict ? result : { ...result, exitCode: 2 };
}
