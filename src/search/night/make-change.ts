import { stripVTControlCharacters } from "node:util";
import { clip, oneLine, sentence } from "../../core/wording.js";
import { saysDiskIsFull } from "../../exec/runner.js";
import { agentName } from "../../plan/agent-name.js";
import { machineFault, type Recovery, waitingForRoom } from "../judge/recover.js";
import { tryOut } from "../judge/try-out.js";
import type { Attempt, Change } from "../ledger/entries.js";
import { type Node, placeOf } from "../ledger/history.js";
import { firstPaths } from "../ledger/paths.js";
import type { Worker } from "../ports.js";
import { workerPrompt, workerSeconds } from "../prompt/worker-prompt.js";
import { type Refused, refused } from "../verdict.js";
import type { Night } from "./night.js";
import { limitReached, work } from "./work.js";

/** A worker's own files may be what fills the disk, so its change is kept waiting only for a few minutes. */
const WAITS_WITH_CHANGE = 4;

/** So many of the latest attempts are branches in a worker's repository. */
const READABLE = 200;

/** A change to judge, with the seconds that its worker took. Or the end of an attempt that left none. */
type Made = { change: Change; seconds: number } | { change: Pick<Attempt, keyof Change>; verdict: Refused };

async function setToWork(night: Night, scorer: Recovery, worker: Worker, n: number, parent: Node): Promise<Made> {
  const { settings, ports, patience, journal } = night;
  const { history } = journal;
  const seconds = workerSeconds(settings, night.record);
  const profile = await worker.profile(parent.commit);
  const facts = {
    history,
    settings,
    n,
    parent,
    profile,
    seconds,
    ...ports.ownersWords(),
    timeLeft: patience.timeLeft(),
  };
  const earlier = new Map(history.attempts.slice(-READABLE).flatMap(({ n, commit }) => (commit ? [[n, commit]] : [])));
  const trying = {
    scorersWrites: () => scorer.writes(),
    judge: async (patch: string) =>
      (await scorer.scorer.lend((evaluator) => tryOut(journal.history, evaluator, patch, parent))).result,
  };
  const onStart = (lastWords: () => string) => night.lastWords.set(n, lastWords);
  const task = { n, prompt: workerPrompt(facts), seconds, earlier, tryOut: trying, onStart };
  const pay = night.spendLimit.payFor(n, "worker");
  const answer = await night.rotas.worker.ask(worker.agents, (agent) => work(worker, agent, parent.commit, task, pay));
  patience.assertUntouched();
  const [, tried] = /^\W*TRIED:(?:\*\*|__)?\s*(.+)$/m.exec(stripVTControlCharacters(answer.text.slice(-2000))) ?? [];
  const cutAt = limitReached(answer);
  const checkoutChanged = firstPaths(await ports.changedCheckout());
  const by = "host" in answer.agent ? agentName(answer.agent) : undefined;
  const said = { n, parent: parent.n, worker: by, tried: tried && clip(oneLine(tried), 200), cutAt, checkoutChanged };
  const failed = (what = "") => refused("failed", sentence(`The worker ${answer.failure ?? what}`));
  if (answer.failure && !cutAt) return { change: said, verdict: failed() };

  const where = placeOf(history, n, parent);
  const save = () => worker.save(where, () => scorer.writes());
  const {
    dropped,
    ignored = [],
    large = [],
    offence,
    commit,
    tree,
  } = await waitingForRoom(patience, save, WAITS_WITH_CHANGE);
  const change = { ...said, dropped: firstPaths(dropped), ignored: firstPaths(ignored), large: firstPaths(large) };
  if (!commit && offence) return { change, verdict: refused("discarded", offence) };
  if (!commit) return { change, verdict: failed(dropped.length > 0 ? "changed no editable file" : "changed nothing") };
  if (offence) return { change: { ...change, commit }, verdict: refused("discarded", offence) };
  return { change: { ...change, commit, tree }, seconds: Math.min(seconds, answer.seconds) };
}

/** Has a fresh worker make a change, and commits it. */
export async function makeChange(night: Night, scorer: Recovery, n: number, parent: Node): Promise<Made> {
  // A workspace that cannot even be made is no attempt's doing, and ends the run.
  await night.workers.prepare();
  const made = await scorer
    .afresh(() => night.workers.use((worker) => setToWork(night, scorer, worker, n, parent)))
    // A worker can leave what git cannot read or clean. That costs this attempt and its workspace, not the night.
    .catch((thrown) => ({
      change: { n, parent: parent.n },
      verdict: refused("failed", machineFault(night.patience, thrown)),
    }));
  const lackedRoom = "verdict" in made && saysDiskIsFull(made.verdict.reason) && (await scorer.waitForRoom());
  return lackedRoom ? makeChange(night, scorer, n, parent) : made;
}
