import { callAgent, inEmptyFolder, waitingOutLimits } from "../../agents/call.js";
import { counterexamplesOf, readVote, skepticPrompt, stands, type Vote, votesFor } from "../../agents/skeptics.js";
import { bullets } from "../../core/wording.js";
import type { Agent } from "../../plan/agent-name.js";
import { showCondition } from "../../plan/verifiables.js";
import { agentPolicy } from "../../scoring/sandbox/policies.js";
import { patchBetween } from "../../workspace/snapshot.js";
import { meetsBar } from "../ledger/bar.js";
import type { Attempt } from "../ledger/entries.js";
import { describeAudit, describeOpenProbes } from "../prompt/skeptic-prompt.js";
import type { Lane } from "./lane.js";
import { OutOfMoney } from "./spend-limit.js";

const DIFF_CHARACTERS = 100_000;

async function askSkeptics(lane: Lane, skeptic: Agent, { n, audit }: Attempt, commit: string): Promise<Vote[]> {
  const { start, terms } = lane.journal.history;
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
  const policyAt = (cwd: string) => sandbox && agentPolicy(sandbox, scorerSetup, { home: cwd, writable: [cwd] });
  const pay = lane.purse.payFor(n, "skeptic");
  const ask = async (seat: number): Promise<Vote> => {
    const env = { HOLDSHORT_ATTEMPT: `${n}`, HOLDSHORT_ROLE: "skeptic", HOLDSHORT_SKEPTIC: `${seat}` };
    const call = { prompt, env, seconds: lane.settings.attempt_minutes * 60, signal: lane.signal };
    const answer = await waitingOutLimits(lane, () =>
      pay(skeptic, (dollars) =>
        inEmptyFolder((cwd) => callAgent(skeptic, { ...call, cwd, dollars, policy: policyAt(cwd) })),
      ),
    );
    // A skeptic that ran out of money has not voted against. Its next call gets more, if there is any.
    if (answer.capped && !answer.cost) throw new OutOfMoney();
    if (answer.capped) return ask(seat);
    const vote = readVote(answer);
    if (vote.verdict !== "unreadable") await lane.journal.write({ type: "vote", n, commit, seat, vote });
    return vote;
  };
  const cast = lane.journal.history.votes.filter((vote) => vote.n === n && vote.commit === commit);
  const votes: Vote[] = [];
  for (let seat = 1; seat <= lane.settings.skeptics; seat++)
    votes.push(cast.find((vote) => vote.seat === seat)?.vote ?? (await ask(seat)));
  return votes;
}

/** An attempt that would count, once the skeptics have voted on it. */
export async function challenged(lane: Lane, attempt: Attempt): Promise<Attempt> {
  const { status, readings = {}, commit } = attempt;
  // One that reaches the bar without a gain could still become the result.
  const counts = status === "improved" || (status === "no-gain" && meetsBar(readings, lane.journal.history.terms));
  if (!counts || !commit || !lane.skeptic) return attempt;
  lane.onPhase("skeptics");
  const votes = await askSkeptics(lane, lane.skeptic, attempt, commit);
  const voted = { ...attempt, votes };
  if (stands(votes)) return voted;
  const [why = votes.find(({ verdict }) => verdict === "unreadable")?.counterexample ?? ""] = counterexamplesOf(votes);
  return {
    ...voted,
    status: "refuted",
    unsettled: votes.every(({ verdict }) => verdict === "unreadable") || undefined,
    reason: `${votesFor(votes)} of ${votes.length} skeptics let it stand. ${why}`.trim(),
  };
}
