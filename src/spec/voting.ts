import { readVote, type Vote } from "../agents/skeptics.js";
import { environmentFault } from "../core/fault.js";
import { type Candidate, isUndecided } from "./board.js";
import type { Proposal } from "./candidate.js";
import { emptyFiles } from "./consult.js";
import { challengePrompt } from "./prompts.js";
import type { Question, Steps } from "./steps.js";

export const isSilent = ({ verdict }: Vote): boolean => verdict === "unreadable";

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

/** The votes on each candidate, in order. The list is short if the budget ran out. One whose silence leaves the outcome open is asked once more. */
export async function gatherVotes(steps: Steps, round: number, candidates: readonly Candidate[]): Promise<Vote[]> {
  const size = steps.search.spec.verification.verificationVotes;
  const seats = candidates.flatMap(({ id, proposal }) =>
    Array.from({ length: size }, (_, index) => ({
      key: `${id} skeptic ${index + 1}`,
      asked: question(steps, proposal, index + 1),
    })),
  );
  const votes = await steps.inBatches(seats, ({ key, asked }) => steps.ask(key, asked));
  if (votes.length > 0 && votes.every(isSilent) && !steps.isOverBudget)
    await requireSkeptic(steps, `${round} skeptic trial`);
  const silent = seats.flatMap((seat, index) => {
    const first = index - (index % size);
    const matters = isUndecided({ votes: votes.slice(first, first + size) });
    return matters && votes[index] && isSilent(votes[index]) ? { ...seat, index } : [];
  });
  await steps.inBatches(silent, async ({ key, asked, index }) => {
    votes[index] = await steps.ask(`${key} again`, asked);
  });
  return votes;
}
