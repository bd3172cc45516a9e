import { callAgent, inEmptyFolder, type TimeBudget, tokensOf, waitingOutLimits } from "../agents/call.js";
import { counterexamplesOf, readVote, skepticPrompt, stands, type Vote, votesFor } from "../agents/skeptics.js";
import { meanOf } from "../core/mean.js";
import { bullets, clip, oneLine } from "../core/wording.js";
import type { Agent } from "../plan/agent-name.js";
import type { BaselineRecord } from "../plan/record.js";
import type { Settings } from "../plan/settings.js";
import { showCondition } from "../plan/verifiables.js";
import type { ScoringWorkspace } from "../scoring/scoring-workspace.js";
import { agentWalls } from "../scoring/walls.js";
import { keepCommit, patchBetween } from "../workspace/snapshot.js";
import { meetsBar } from "./bar.js";
import type { CheckoutWatch } from "./checkout-watch.js";
import type { Attempt } from "./entries.js";
import { describeAudit, describeOpenProbes } from "./evidence.js";
import type { History, Node } from "./history.js";
import { judgeCommit } from "./judge-commit.js";
import type { ScorerQueue } from "./scorer-queue.js";
import { whyNotAllowed, withoutLitter, work } from "./work.js";
import { workerPrompt } from "./worker-prompt.js";

const DIFF_CHARACTERS = 100_000;

/** What one line of attempts works with. */
export interface Lane extends TimeBudget {
  scoring: ScoringWorkspace;
  queue: ScorerQueue;
  settings: Settings;
  record: BaselineRecord;
  worker: Agent;
  skeptic?: Agent;
  checkout: CheckoutWatch;
  /** Whether the budget can pay for another pair of runs. */
  canPay(): boolean;
  history(): History;
  guidance(): string[];
  /** Throws if the data or an outside script has changed. */
  assertUntouched(): void;
  onPhase(phase: string): void;
}

/** The worker's share of an attempt's time. The rest is kept for the scorer. */
export function workerSeconds({ attempt_minutes }: Settings, record: BaselineRecord): number {
  const whole = attempt_minutes * 60;
  return whole - Math.min(whole / 2, Math.max(2 * meanOf(record.seconds), whole / 10));
}

async function askSkeptics(lane: Lane, skeptic: Agent, { n, audit }: Attempt, commit: string): Promise<Vote[]> {
  const { start, terms } = lane.history();
  // From the base, not the parent: what was slipped in by an attempt that gained nothing has faced nobody.
  const diff = await patchBetween(lane.scoring.scorerSetup.repository.top, start.commit, commit);
  const prompt = skepticPrompt({
    "the goal that the change claims to meet": terms.goal,
    "the null, a dull explanation of its better score": terms.null,
    "the checklist": bullets(
      terms.conditions.map((condition) => `${showCondition(condition)} misleads if: ${condition.failsIf}`),
    ),
    "the audit, which found no trick": `${describeAudit(audit)} It does not see answers that were stored, or work that was left out.`,
    "the cheats that the scorer itself does not stop": describeOpenProbes(terms),
    "the change":
      diff.length > DIFF_CHARACTERS ? `${diff.slice(0, DIFF_CHARACTERS)}\n[cut: the rest is not shown]` : diff,
  });
  const { sandbox, scorerSetup } = lane.scoring;
  const wallsAt = (cwd: string) => sandbox && agentWalls(sandbox, scorerSetup, { home: cwd, writable: [cwd] });
  const votes: Vote[] = [];
  for (let seat = 1; seat <= lane.settings.skeptics; seat++) {
    const env = { HOLDSHORT_ATTEMPT: `${n}`, HOLDSHORT_ROLE: "skeptic", HOLDSHORT_SKEPTIC: `${seat}` };
    const call = { prompt, env, seconds: lane.settings.attempt_minutes * 60, signal: lane.signal };
    votes.push(
      readVote(
        await waitingOutLimits(lane, () =>
          inEmptyFolder((cwd) => callAgent(skeptic, { ...call, cwd, walls: wallsAt(cwd) })),
        ),
      ),
    );
  }
  return votes;
}

async function challenged(lane: Lane, attempt: Attempt): Promise<Attempt> {
  const { status, readings = {}, commit } = attempt;
  // One that reaches the bar without a gain could still become the result.
  const counts = status === "improved" || (status === "no-gain" && meetsBar(readings, lane.history().terms));
  if (!counts || !commit || !lane.skeptic) return attempt;
  lane.onPhase("skeptics");
  const votes = await askSkeptics(lane, lane.skeptic, attempt, commit);
  const voted = { ...attempt, votes, tokens: tokensOf([attempt, ...votes]) };
  if (stands(votes)) return voted;
  const [why = votes.find(({ verdict }) => verdict === "unreadable")?.counterexample ?? ""] = counterexamplesOf(votes);
  return {
    ...voted,
    status: "refuted",
    reason: `${votesFor(votes)} of ${votes.length} skeptics let it stand. ${why}`.trim(),
  };
}

/** One attempt, from a fresh worker to its verdict. */
export async function makeAttempt(lane: Lane, n: number, parent: Node): Promise<Attempt> {
  const { scoring, queue, settings } = lane;
  const history = lane.history();
  const seconds = workerSeconds(settings, lane.record);
  const prompt = workerPrompt({
    history,
    settings,
    n,
    parent,
    seconds,
    guidance: lane.guidance(),
    timeLeft: lane.timeLeft(),
  });
  lane.onPhase("working");
  const { answer, changes } = await work(scoring, lane.worker, { n, commit: parent.commit, prompt, seconds }, lane);
  lane.assertUntouched();
  const moved = scoring.sandbox ? [] : await lane.checkout.changes();
  const [, tried] = /^\W*TRIED:\W*(.+)$/m.exec(answer.text.slice(-2000)) ?? [];
  const known = {
    type: "attempt" as const,
    n,
    parent: parent.n,
    tried: tried && clip(oneLine(tried), 200),
    tokens: answer.tokens,
    checkoutChanged: moved.length > 0 ? moved.slice(0, 20) : undefined,
  };
  if (answer.failure) return { ...known, status: "failed", reason: `The worker ${answer.failure}` };

  const paths = await withoutLitter(scoring, changes, () => queue.writes());
  if (paths.length === 0) return { ...known, status: "failed", reason: "The worker changed nothing." };
  const files = paths.filter((path) => !path.endsWith("/"));
  const commit = await keepCommit(
    scoring.workspace,
    parent.commit,
    files,
    `${history.start.refs}/${n}`,
    `Attempt ${n}`,
  );
  const offence = whyNotAllowed(scoring, paths);
  if (offence) return { ...known, commit, status: "discarded", reason: offence };

  lane.onPhase("scoring");
  const left = settings.attempt_minutes * 60 - Math.min(seconds, answer.seconds);
  const candidate = { commit, parent, seconds: left, mayBeBuiltOn: settings.mode === "explore", canPay: lane.canPay };
  const judged = await queue.use((scorer) => judgeCommit(history, scorer, candidate));
  const attempt = await challenged(lane, { ...known, commit, ...judged });
  lane.assertUntouched();
  return attempt;
}
