import { holdHearings, isSilent } from "../agents/hearing.js";
import { readVote, type Vote } from "../agents/skeptics.js";
import { environmentFault } from "../core/fault.js";
import type { Candidate } from "./board.js";
import type { Proposal } from "./candidate.js";
import { emptyFiles } from "./oracle.js";
import { challengePrompt } from "./prompts.js";
import type { Question, Steps } from "./steps.js";

const question = ({ search }: Steps, proposal: Proposal, seat: number): Question<Vote> => ({
  role: "skeptic",
  prompt: challengePrompt(search.spec, proposal),
  env: { HOLDSHORT_SKEPTIC: `${seat}` },
  reader: () => readVote,
});

/** Throws unless the skeptic gives some verdict on an empty candidate. A failure is not recorded, so the next run tries afresh. */
export async function requireSkeptic(steps: Steps, key: string): Promise<void> {
  const proposal = { files: emptyFiles(steps.search.spec), complete: true, gaps: [], mechanism: "" };
  await steps.once(key, async () => {
    const call = () => steps.call(question(steps, proposal, 1));
    const first = await call();
    const answer = isSilent(first.value) ? await call() : first;
    if (!isSilent(answer.value)) return { ...answer, tokens: answer.tokens + (answer === first ? 0 : first.tokens) };
    throw environmentFault(
      `The skeptic was tried twice on an empty candidate, and gave no verdict.\n${answer.value.counterexample}`,
      "See that it starts, is signed in, and ends its reply with a verdict, even on worthless files. Then run this again.",
    );
  });
}

/** The votes on each candidate. One has none if the budget ran out before all its skeptics were asked. */
export function gatherVotes(steps: Steps, round: number, fresh: readonly Candidate[]): Promise<Map<Candidate, Vote[]>> {
  return holdHearings(fresh, steps.search.spec.verification.verificationVotes, async (seats, isRepeat) => {
    const votes = await steps.inBatches(seats, ({ subject: { id, proposal }, seat }) =>
      steps.ask(`${id} skeptic ${seat}${isRepeat ? " again" : ""}`, question(steps, proposal, seat)),
    );
    if (!isRepeat && votes.length > 0 && votes.every(isSilent) && !steps.isOverBudget)
      await requireSkeptic(steps, `${round} skeptic trial`);
    return votes;
  });
}
