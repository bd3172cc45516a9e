import { diagnoseAll, warning } from "../core/diagnostic.js";
import type { Options } from "../core/options.js";
import type { Reply, Result } from "../core/result.js";
import { columns } from "../core/table.js";
import { clip, duration, paragraphs, sentence } from "../core/wording.js";
import { spreadAt } from "../scoring/stats/noise.js";
import { describeSpend, totalCost, totalTokens } from "../search/ledger/cost.js";
import type { Stop } from "../search/ledger/entries.js";
import type { History } from "../search/ledger/history.js";
import { belongsTo, ledgerOf, readHistory } from "../search/ledger/ledger-file.js";
import { showScore } from "../search/ledger/notation.js";
import { type Now, RunFiles } from "../search/machine/run-files.js";
import { describeCarryOver, describeHeldOut, headline, howItStands, standingStop } from "../search/report/summary.js";
import { warningsOf } from "../search/report/warnings.js";
import type { Status } from "../search/verdict.js";
import type { PlanFile } from "../wizard/plan-file.js";
import { withPlan } from "./shared/with-plan.js";

export interface StatusData {
  /** The base's mean score. */
  baseline: number | null;
  best: { attempt: number; score: number } | null;
  /** Null while it runs, and after it was killed. */
  stop: Stop | null;
  /** What the agents have reported. Null when none has. */
  costUsd: number | null;
  tokens: number | null;
  /** What it is doing. Only `status` gives this, and only while a search runs. */
  now?: Now;
  attempts: {
    n: number;
    parent: number;
    status: Status;
    score: number | null;
    commit: string | null;
    reason: string;
  }[];
}

const SHOWN = 20;

export function statusData(history: History): StatusData {
  const { best, base } = history;
  const attempts = history.attempts.map(({ n, parent, status, score = null, commit = null, reason }) => ({
    n,
    parent,
    status,
    score,
    commit,
    reason,
  }));
  return {
    baseline: base.score,
    best: best ? { attempt: best.n, score: best.score } : null,
    stop: standingStop(history)?.stop ?? null,
    costUsd: totalCost(history) ?? null,
    tokens: totalTokens(history) ?? null,
    attempts,
  };
}

export function statusReply(file: PlanFile, history: History | undefined, brief = false): Reply<StatusData> {
  const { plan } = file;
  if (!history) {
    const baseline = (plan && spreadAt(plan, plan.objective.address)?.mean) ?? null;
    return {
      data: { baseline, best: null, stop: null, costUsd: null, tokens: null, attempts: [] },
      before: `${file.path} has not been run yet.`,
    };
  }
  const data = statusData(history);
  const isForeign = plan && !belongsTo(history, plan);
  const foreign = warning(
    "This ledger is of another objective or baseline than the plan has now.",
    "The next run keeps it under another name, and starts a new one.",
  );
  const rows = data.attempts
    .slice(-SHOWN)
    .map(({ n, parent, status, score, reason }) => [
      `${n}`,
      `${parent}`,
      status,
      score === null ? "" : showScore(history, score),
      clip(reason, 100),
    ]);
  // Where a stop can have several causes, or needs mending, its name is not enough. `run` has its own error for the latter.
  const { stop = "", reason = "" } = history.stopped ?? {};
  const cause = ["budget", "stalled", ...(brief ? [] : ["signed-out", "scorer-down", "skeptics-down"])].includes(stop)
    ? [sentence(reason)]
    : [];
  return {
    data,
    diagnostics: diagnoseAll("ledger", [warningsOf(history), isForeign && foreign], ledgerOf(file).path),
    before: paragraphs(
      !brief && rows.length > 0 && columns([["attempt", "parent", "status", "score", "reason"], ...rows]),
      !brief && rows.length > 0 && describeCarryOver(history),
      `${[howItStands(history), ...cause, describeSpend(history) ?? []].flat().join(" ")}\n${headline(history)}${history.start.heldOutSamples ? ` ${describeHeldOut(history)}` : ""}`,
    ),
    next: history.stopped ? file.formatCommand("report") : null,
  };
}

function describeNow({ attempts, waits }: Now): string {
  const seconds = (time: string) => Math.abs(Date.now() - Date.parse(time)) / 1000;
  const lines = [
    ...attempts.map(
      ({ n, stage, began, output }) =>
        `Attempt ${n}: ${stage}, ${duration(seconds(began))} old.${output && ` Last output: ${output}`}`,
    ),
    ...waits.map(
      ({ cause, until }) =>
        `Waiting ${duration(seconds(until))} more, until ${new Date(until).toTimeString().slice(0, 5)}, for ${cause}`,
    ),
  ];
  return `It is running now.${lines.map((line) => `\n  ${line}`).join("") || " It is starting, or confirming a result."}`;
}

/** Where a search stands, and what it is doing. */
export function status(options: Options = {}): Promise<Result<StatusData>> {
  return withPlan("status", options, async (file) => {
    const [history, now] = [readHistory(file), new RunFiles(ledgerOf(file).absolute).readNow()];
    const reply = statusReply(file, history);
    if (!now || !reply.data) return reply;
    return { ...reply, data: { ...reply.data, now }, after: describeNow(now) };
  });
}
