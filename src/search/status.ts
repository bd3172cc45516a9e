import { spreadAt } from "../checks/reading.js";
import { gain } from "../plan/objective.js";
import type { Options } from "../setup/options.js";
import type { PlanFile } from "../setup/plan-file.js";
import { withPlan } from "../setup/with-plan.js";
import { diagnose, type Finding, warning } from "../text/diagnostic.js";
import { Unreadable } from "../text/fault.js";
import { showNumber } from "../text/number.js";
import { clip, columns, count, duration, paragraphs } from "../text/printable.js";
import type { Reply, Result } from "../text/result.js";
import type { Status, Stop } from "./entries.js";
import { type History, isValid } from "./history.js";
import { identityOf, ledgerOf, readHistory } from "./ledger-file.js";

export interface StatusData {
  /** The base's mean score. */
  baseline: number | null;
  best: { attempt: number; score: number } | null;
  /** Null while it runs, and after it was killed. */
  stop: Stop | null;
  attempts: {
    n: number;
    parent: number;
    status: Status;
    score: number | null;
    commit: string | null;
    reason: string;
  }[];
}

const FLAT = 5;
const SHOWN = 20;

export function flatScoreWarning({ attempts, base }: History): Finding | undefined {
  const first = attempts.filter(isValid).slice(0, FLAT);
  if (first.length < FLAT || first.some(({ score }) => score !== base.score)) return undefined;
  const message = `The first ${FLAT} valid attempts all scored exactly as the base did. The scorer may not depend on what they change.`;
  return warning(message, "Read one attempt's diff, and check that the scorer runs that code.");
}

/** What the owner should know before believing the result, or its absence. */
export function warningsOf(history: History): Finding[] {
  const unheard = history.attempts.filter(({ votes }) => votes?.every(({ verdict }) => verdict === "unreadable"));
  const [first] = unheard;
  const fallen = [...history.finals.values()].filter(({ confirmed }) => !confirmed);
  return [
    flatScoreWarning(history),
    first &&
      warning(
        `No skeptic gave a readable vote on ${count(unheard.length, "attempt")}, which counts against. ${first.votes?.[0]?.counterexample}`,
        "Mend the skeptic before the next run.",
      ),
    ...fallen
      .slice(0, 5)
      .map(({ n, reason }) =>
        warning(
          `Attempt ${n} seemed a gain, and did not hold up against the base. ${reason}`,
          "If the scorer was at fault, `promote` still makes its branch.",
        ),
      ),
  ].flatMap((finding) => finding ?? []);
}

/** The result in one sentence, which says how far it can be believed. */
export function headline({ best, base, finals, start }: History): string {
  const { address, direction, bar } = start.objective;
  if (!best) return `No confirmed gain: ${address} stays at ${showNumber(base.score)}, and the bar is ${bar}.`;
  const final = finals.get(best.n);
  const standing = !final
    ? "This is not yet confirmed against the base."
    : final.reachesBar
      ? `That reaches the bar of ${bar}.`
      : `The gain is confirmed, but ${gain(direction, best.score, bar) < 0 ? `it falls short of the bar of ${bar}` : "not enough of the other checks hold"}.`;
  return `Attempt ${best.n} took ${address} from ${showNumber(base.score)} to ${showNumber(best.score)}. ${standing}`;
}

export function howItStands({ stopped, attempts, spent }: History): string {
  const after = `${count(attempts.length, "attempt")} in ${duration(spent)}`;
  return stopped
    ? `Stopped (${stopped.stop}) after ${after}.`
    : `${after} so far. It is running, or was killed; running it again goes on.`;
}

export function statusReply(file: PlanFile, history: History | undefined, brief = false): Reply<StatusData> {
  const plan = file.plan instanceof Unreadable ? undefined : file.plan;
  if (!history) {
    const baseline = (plan && spreadAt(plan, plan.objective.address)?.mean) ?? null;
    return { data: { baseline, best: null, stop: null, attempts: [] }, before: `${file.path} has not been run yet.` };
  }
  const { best, base, stopped } = history;
  const attempts = history.attempts.map(({ n, parent, status, score = null, commit = null, reason }) => ({
    n,
    parent,
    status,
    score,
    commit,
    reason,
  }));
  const isForeign = plan && history.start.identity !== identityOf(plan);
  const foreign = warning(
    "This ledger is of another objective or baseline than the plan has now.",
    "The next run keeps it under another name, and starts afresh.",
  );
  const findings = [...warningsOf(history), ...(isForeign ? [foreign] : [])];
  const rows = attempts
    .slice(-SHOWN)
    .map(({ n, parent, status, score, reason }) => [
      `${n}`,
      `${parent}`,
      status,
      score === null ? "" : showNumber(score),
      clip(reason, 100),
    ]);
  return {
    data: {
      baseline: base.score,
      best: best ? { attempt: best.n, score: best.score } : null,
      stop: stopped?.stop ?? null,
      attempts,
    },
    diagnostics: findings.map((finding) => diagnose("ledger", finding, ledgerOf(file).path)),
    before: paragraphs(
      !brief && rows.length > 0 && columns([["attempt", "parent", "status", "score", "reason"], ...rows]),
      `${howItStands(history)}\n${headline(history)}`,
    ),
    next: stopped ? file.spell("report") : null,
  };
}

/** Where a search stands, from its ledger alone. */
export function status(options: Options = {}): Promise<Result<StatusData>> {
  return withPlan("status", options, async (file) => statusReply(file, readHistory(file)));
}
