import { outcomeOf, silencesIn } from "../../../agents/hearing.js";
import { counterexamplesOf, type Vote, votesFor } from "../../../agents/skeptics.js";
import type { History } from "../../ledger/history.js";
import { refused, type Scored, undecided } from "../../verdict.js";
import { mayWin, type Stage } from "./stage.js";

export interface Hearing {
  history: History;
  /** Absent when the plan has no skeptics. */
  hear?(soFar: Scored): Promise<Vote[]>;
}

/** Has fresh agents look for a reason why the gain is false. */
export const skeptics: Stage<Hearing> = async ({ history, hear }, soFar) => {
  if (!hear || !mayWin(history, soFar)) return undefined;
  const votes = await hear(soFar);
  const outcome = outcomeOf(votes);
  if (outcome === "stands") return { ...soFar, votes };
  const tally = `${votesFor(votes)} of ${votes.length} skeptics let it stand`;
  if (outcome === "refuted")
    return { ...soFar, ...refused("refuted", `${tally}. ${counterexamplesOf(votes)[0] ?? ""}`.trim()), votes };
  const silences = silencesIn(votes);
  return { ...undecided("skeptics", `${tally}, and ${silences.length} gave no verdict. ${silences[0]}`), votes };
};
