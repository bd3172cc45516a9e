import { describeBilling } from "../../agents/billing.js";
import { dollarCapCaution } from "../../agents/host-caution.js";
import { NO_SANDBOX_NOTICE, takesCap } from "../../agents/hosts.js";
import { describeDiagnostic } from "../../core/diagnostic.js";
import { meanOf } from "../../core/mean.js";
import { labelled } from "../../core/table.js";
import { count, duration, paragraphs, some } from "../../core/wording.js";
import { describeBase, describeObjective } from "../../scoring/baseline/describe.js";
import { describeProbes } from "../../scoring/probes/describe.js";
import { describeSandbox } from "../../scoring/sandbox/sandbox.js";
import { describeReach } from "../../scoring/stats/reach.js";
import { describeSpend, showDollars, whichCapIsSpent } from "../../search/ledger/cost.js";
import { type Candidates, describeCandidates } from "../../search/machine/select-agents.js";
import { awaitingFinal } from "../../search/night/next.js";
import type { Runnable } from "../shared/check-runnable.js";

interface RunLimits {
  attempts?: number;
  pastBar?: boolean;
}

function attemptRange(
  { plan: { settings }, record, resumed }: Runnable,
  seconds: number,
  { attempts: limit = Number.POSITIVE_INFINITY, pastBar }: RunLimits,
): string {
  const room = Math.max(0, limit - (resumed?.attempts.length ?? 0));
  const fitting = (each: number) => Math.min(room, Math.ceil(seconds / each) * settings.parallel);
  // No worker is faster than a second, whatever the scorer is.
  const [least, most] = [fitting(settings.attempt_minutes * 60), fitting(meanOf(record.seconds) + 1)];
  const range =
    least === most ? `${most}` : `${least} (if each takes its full ${settings.attempt_minutes} min) to ${most}`;
  return `${range}${settings.parallel > 1 ? `, ${settings.parallel} at a time` : ""}; ${pastBar ? "it goes on past the bar" : "fewer if the bar is reached"}`;
}

function describeMoney({ plan: { settings }, resumed }: Runnable, parts: readonly Candidates[]): string {
  const { budget_usd: dollars, budget_tokens: tokens } = settings;
  const caps = [dollars && showDollars(dollars), tokens && `${tokens} tokens`].filter(Boolean);
  const agents = parts.flatMap((part) =>
    "named" in part ? [...part.named] : part.shortlist.map(({ identity }) => identity.agent),
  );
  const notes = agents.map((agent) =>
    takesCap(agent) ? "Claude Code gets what is left as `--max-budget-usd`." : dollarCapCaution(agent),
  );
  const billing = describeBilling(agents);
  const limit = caps.length > 0 ? `up to ${caps.join(" or ")}.` : "no cap; `budget_usd` or `budget_tokens` sets one.";
  const now = resumed && { ...resumed, terms: { ...resumed.terms, budgetUsd: dollars, budgetTokens: tokens } };
  const spent = now && [describeSpend(now), whichCapIsSpent(now) && "That leaves nothing for another call."];
  return [limit, billing, ...(spent ?? []), ...(dollars ? new Set(notes) : [])].filter(Boolean).join(" ");
}

/** A result with no verdict gets one whatever is left of the budget, so the owner is told. */
function describeUnconfirmed({ resumed }: Runnable): string | undefined {
  // The new run's terms will make each undecided confirmation due again.
  const finals = [...(resumed?.finals.values() ?? [])];
  const due = finals.find(({ undecided }) => undecided) ?? (resumed && awaitingFinal(resumed, true));
  const waiting = [...(resumed?.unjudged ?? []), ...(resumed?.undecided ?? []), ...(due ? [due] : [])];
  const numbers = waiting.map(({ n }) => `attempt ${n}`);
  return numbers.length > 0 ? `${some(numbers)}, with no verdict yet; that may go on past the budget` : undefined;
}

function describeRights({ plan: { settings }, sandbox }: Runnable): string {
  if (!sandbox)
    return settings.hidden.length > 0
      ? `${NO_SANDBOX_NOTICE} They can read the hidden data by its real path; \`sandbox: on\` stops that.`
      : NO_SANDBOX_NOTICE;
  const home = sandbox.overlay
    ? ""
    : " bubblewrap has no overlay here, so the home folder is read-only, and Go's build cache starts empty unless `writable` lists it.";
  return `In the sandbox: ${describeSandbox(settings)}${home}`;
}

/** What a run will do and may spend, for the owner to see before the go. */
export function preview(
  runnable: Runnable,
  parts: readonly Candidates[],
  limits: RunLimits,
  notes: readonly string[],
): string {
  const { plan, resumed, warnings } = runnable;
  const { settings } = plan;
  const seconds = Math.max(0, settings.budget_hours * 3600 - (resumed?.spent ?? 0));
  const [worker, skeptic] = parts.map((part) => describeCandidates(part, settings));
  const rows = [
    ["Objective", describeObjective(plan)],
    ["Today", describeBase(plan)],
    [
      "Resuming",
      resumed && `after ${count(resumed.attempts.length, "attempt")}, from ${resumed.start.commit.slice(0, 7)}`,
    ],
    ["Attempts", attemptRange(runnable, seconds, limits)],
    [
      "Time",
      resumed
        ? `${duration(seconds)} left of ${count(settings.budget_hours, "hour")}`
        : `up to ${count(settings.budget_hours, "hour")}`,
    ],
    ["Confirming", describeUnconfirmed(runnable)],
    ["Money", describeMoney(runnable, parts)],
    ["Stall", settings.stall && `it stops after ${count(settings.stall, "attempt")} in a row with no gain`],
    ["Reach", describeReach(plan, seconds)],
    ["Probes", describeProbes(plan)],
    ["Prepare", settings.prepare],
    ["Build", settings.build],
    ["Launcher", settings.launcher],
    ["Scorer", settings.scorer],
    ["Test", settings.test],
    ["Compare", settings.compare],
    ["Held out", settings.holdout],
    ["Hidden", settings.hidden.join(", ")],
    ["Notify", settings.notify],
    ["Worker", worker],
    ["Skeptics", skeptic && `${settings.skeptics} for each gain: ${skeptic}`],
  ];
  return paragraphs(labelled(rows), ...notes, describeRights(runnable), warnings.map(describeDiagnostic).join("\n"));
}
