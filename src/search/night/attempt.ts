import { meanOf } from "../../core/mean.js";
import { clip, oneLine } from "../../core/wording.js";
import { saysDiskIsFull } from "../../exec/disturbance.js";
import type { BaselineRecord } from "../../plan/record.js";
import type { Settings } from "../../plan/settings.js";
import { keepCommit } from "../../workspace/snapshot.js";
import { describeDropped, sortChanges } from "../judge/changes.js";
import { judgeCommit } from "../judge/judge-commit.js";
import type { Attempt, Unjudged } from "../ledger/entries.js";
import type { History, Node } from "../ledger/history.js";
import { workerPrompt } from "../prompt/worker-prompt.js";
import { challenged } from "./challenge.js";
import type { Lane } from "./lane.js";
import { limitReached, work } from "./work.js";

/** After this many attempts in a row with no valid score, the base is scored whatever their cause seems to be. */
const DOUBT_AFTER = 3;
const MOST_PATHS = 20;

/** The worker's share of an attempt's time. The rest is kept for the scorer. */
export function workerSeconds({ attempt_minutes }: Settings, record: BaselineRecord): number {
  const whole = attempt_minutes * 60;
  return whole - Math.min(whole / 2, Math.max(2 * meanOf(record.seconds), whole / 10));
}

const firstOf = (paths: string[]) => (paths.length > 0 ? paths.slice(0, MOST_PATHS) : undefined);

/** An earlier attempt with the same code, whose verdict still holds for it. */
function earlierTry({ attempts, nodes }: History, { tree }: Unjudged): Attempt | undefined {
  // To have gained nothing over a parent that has since fallen says nothing.
  const holds = ({ status, parent }: Attempt) =>
    status === "no-gain" ? nodes.some(({ n }) => n === parent) : status !== "failed";
  return attempts.find((earlier) => earlier.tree === tree && !earlier.repeats && !earlier.unsettled && holds(earlier));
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
  const [, tried] = /^\W*TRIED:\W*(.+)$/m.exec(answer.text.slice(-2000)) ?? [];
  const said = {
    type: "attempt" as const,
    n,
    parent: parent.n,
    tried: tried && clip(oneLine(tried), 200),
    checkoutChanged: firstOf(scoring.sandbox ? [] : await lane.checkout.changes()),
  };
  const failed = (what = "") => ({ status: "failed" as const, reason: `The worker ${answer.failure ?? what}` });
  const cutAt = limitReached(answer);
  if (answer.failure && !cutAt) return [{ ...said, ...failed() }];

  const { paths, dropped, offence } = await sortChanges(scoring, () => scorer.queue.writes(scorer));
  const known = { ...said, dropped: firstOf(dropped) };
  if (paths.length === 0)
    return [{ ...known, ...failed(dropped.length > 0 ? "changed no editable file." : "changed nothing.") }];
  const files = paths.filter((path) => !path.endsWith("/"));
  const commit = await keepCommit(
    scoring.workspace,
    parent.commit,
    files,
    `${history.start.refs}/${n}`,
    `Attempt ${n}`,
  );
  if (offence) return [{ ...known, commit, status: "discarded", reason: offence }];
  const tree = (await scoring.workspace.git(["rev-parse", `${commit}^{tree}`])).trim();
  return [{ ...known, type: "unjudged", commit, tree, cutAt }, Math.min(seconds, answer.seconds)];
}

/** A broken control or an undefined name is the code's own doing, unless attempt after attempt has one. */
function isOwnFault({ attempts }: History, { status, cause, reason }: Pick<Attempt, "status" | "cause" | "reason">) {
  const before = attempts.filter(({ score, cause }) => score !== undefined || cause).slice(1 - DOUBT_AFTER);
  const isStreak = before.length === DOUBT_AFTER - 1 && before.every(({ score }) => score === undefined);
  const isPlain = status === "invalid" ? cause === "control" : /\b(Indentation|Name|Reference)Error\b/.test(reason);
  return isPlain && !isStreak;
}

async function judge(lane: Lane, made: Unjudged, parent: Node, secondsUsed: number): Promise<Attempt> {
  const { journal, settings, canPay } = lane;
  const known = { ...made, type: "attempt" as const };
  const earlier = earlierTry(journal.history, made);
  if (earlier) {
    const reason = `The same code as attempt ${earlier.n} (${earlier.status}), so it was not scored again.`;
    return { ...known, status: "discarded", reason, repeats: earlier.n };
  }
  const setAside = async () => {
    if (!journal.history.unjudged.some(({ n }) => n === made.n)) await journal.write(made);
  };
  lane.onPhase("scoring");
  const seconds = settings.attempt_minutes * 60 - secondsUsed;
  const candidate = { commit: made.commit, parent, seconds, mayBeBuiltOn: settings.mode === "explore", canPay };
  const judged = await lane.scorer.use((scorer) => judgeCommit(journal.history, scorer, candidate), {
    isOwnFault: (verdict) => isOwnFault(journal.history, verdict),
    onOutage: setAside,
  });
  const attempt = await challenged(lane, { ...known, ...judged }).catch(async (thrown) => {
    await setAside();
    throw thrown;
  });
  lane.assertUntouched();
  return attempt;
}

/** One attempt, from a fresh worker to its verdict. */
export async function makeAttempt(lane: Lane, n: number, parent: Node): Promise<Attempt> {
  const waiting = lane.journal.history.unjudged.find((made) => made.n === n && made.parent === parent.n);
  const [made, secondsUsed = 0] = waiting ? [waiting] : await change(lane, n, parent);
  const attempt = made.type === "attempt" ? made : await judge(lane, made, parent, secondsUsed);
  const notes = [
    attempt.cutAt && `The worker was cut off at its ${attempt.cutAt} limit, and what it had written was kept.`,
    describeDropped(attempt.dropped ?? []),
  ];
  return { ...attempt, reason: [attempt.reason, ...notes].filter(Boolean).join(" ") };
}
