import { stripVTControlCharacters } from "node:util";
import { meanOf } from "../../core/mean.js";
import { clip, oneLine, sentence } from "../../core/wording.js";
import { saysDiskIsFull } from "../../exec/disturbance.js";
import type { BaselineRecord } from "../../plan/record.js";
import type { Settings } from "../../plan/settings.js";
import { keepCommit } from "../../workspace/snapshot.js";
import { judgeCommit } from "../judge/judge-commit.js";
import type { Attempt, Unjudged } from "../ledger/entries.js";
import type { Node } from "../ledger/history.js";
import { describeDropped, MOST_PATHS, type SortedChanges, sortChanges } from "../machine/changes.js";
import { workerPrompt } from "../prompt/worker-prompt.js";
import { blamedUnchecked, earlierTry, isOwnFault } from "./blame.js";
import { challenged } from "./hear.js";
import type { Lane } from "./lane.js";
import { limitReached, work } from "./work.js";

const CUT_AT = { time: "at its time limit", money: "at its money limit", host: "by its host or provider" };

/** The worker's share of an attempt's time. The rest is kept for the scorer. */
export function workerSeconds({ attempt_minutes }: Settings, record: BaselineRecord): number {
  const whole = attempt_minutes * 60;
  return whole - Math.min(whole / 2, Math.max(2 * meanOf(record.seconds), whole / 10));
}

const firstOf = (paths: string[]) => (paths.length > 0 ? paths.slice(0, MOST_PATHS) : undefined);

/** Commits what the worker changed, if anything. */
async function store(
  { scoring, scorer }: Lane,
  parent: Node,
  ref: string,
  message: string,
): Promise<SortedChanges & Pick<Attempt, "commit" | "tree">> {
  const sorted = await sortChanges(scoring, () => scorer.queue.writes(scorer));
  if (sorted.paths.length === 0) return sorted;
  const files = sorted.paths.filter((path) => !path.endsWith("/"));
  const commit = await keepCommit(scoring.workspace, parent.commit, files, ref, message);
  return { ...sorted, commit, tree: (await scoring.workspace.git(["rev-parse", `${commit}^{tree}`])).trim() };
}

/** Has a fresh worker make a change, and commits it. Where there is nothing to judge, the attempt ends here. */
async function change(lane: Lane, n: number, parent: Node): Promise<[Attempt] | [Unjudged, seconds: number]> {
  const { scoring, scorer, settings } = lane;
  const { history } = lane.journal;
  const seconds = workerSeconds(settings, lane.record);
  const facts = { history, settings, n, parent, seconds, guidance: lane.guidance(), timeLeft: lane.timeLeft() };
  const task = { n, commit: parent.commit, prompt: workerPrompt(facts), seconds, pay: lane.purse.payFor(n, "worker") };
  lane.onPhase("working");
  const answer = await work(scoring, lane.worker, task, lane);
  lane.assertUntouched();
  if (saysDiskIsFull(answer.failure ?? "") && (await scorer.waitIfDown())) return change(lane, n, parent);
  const [, tried] = /^\W*TRIED:\W*(.+)$/m.exec(stripVTControlCharacters(answer.text.slice(-2000))) ?? [];
  const said = {
    type: "attempt" as const,
    n,
    parent: parent.n,
    tried: tried && clip(oneLine(tried), 200),
    checkoutChanged: firstOf(scoring.sandbox ? [] : await lane.checkout.changes()),
  };
  const cutAt = limitReached(answer);
  const failed = (what = "") => ({
    status: "failed" as const,
    reason: sentence(`The worker ${answer.failure ?? what}`),
    cutAt,
  });
  if (answer.failure && !cutAt) return [{ ...said, ...failed() }];

  const ref = `${history.start.refs}/${n}`;
  const { dropped, offence, commit, tree } = await lane.room.holdingOn(() => store(lane, parent, ref, `Attempt ${n}`));
  const known = { ...said, dropped: firstOf(dropped) };
  if (!commit) return [{ ...known, ...failed(dropped.length > 0 ? "changed no editable file" : "changed nothing") }];
  if (offence) return [{ ...known, commit, status: "discarded", reason: offence }];
  const made = { ...known, type: "unjudged" as const, commit, tree, cutAt };
  await lane.journal.write(made);
  return [made, Math.min(seconds, answer.seconds)];
}

async function judge(lane: Lane, made: Unjudged, parent: Node, secondsUsed: number): Promise<Attempt> {
  const { journal, settings, canPay } = lane;
  const known = { ...made, type: "attempt" as const };
  const earlier = earlierTry(journal.history, made);
  if (earlier) {
    const reason = `The same code as attempt ${earlier.n} (${earlier.status}), so it was not scored again.`;
    return { ...known, status: "discarded", reason, repeats: earlier.n };
  }
  lane.onPhase("scoring");
  const seconds = settings.attempt_minutes * 60 - secondsUsed;
  const candidate = { commit: made.commit, parent, seconds, mayBeBuiltOn: settings.mode === "explore", canPay };
  const judged = await lane.scorer.use((scorer) => judgeCommit(journal.history, scorer, candidate), {
    isOwnFault: (verdict) => isOwnFault(journal.history, verdict),
    onOutage: () => journal.reopen(blamedUnchecked(journal.history)),
  });
  const attempt = await challenged(lane, { ...known, ...judged });
  lane.assertUntouched();
  return attempt;
}

/** One attempt, from a fresh worker to its verdict. */
export async function makeAttempt(lane: Lane, n: number, parent: Node): Promise<Attempt> {
  const waiting = lane.journal.history.unjudged.find((made) => made.n === n && made.parent === parent.n);
  const [made, secondsUsed = 0] = waiting ? [waiting] : await change(lane, n, parent);
  const attempt = made.type === "attempt" ? made : await judge(lane, made, parent, secondsUsed);
  const notes = [
    attempt.commit &&
      attempt.cutAt &&
      `The worker was cut off ${CUT_AT[attempt.cutAt]}, and what it had written was kept.`,
    describeDropped(attempt.dropped ?? []),
  ];
  return { ...attempt, reason: [attempt.reason, ...notes].filter(Boolean).join(" ") };
}
