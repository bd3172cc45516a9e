import { type Vote, votesFor } from "./skeptics.js";

// The one policy for skeptics, in the night and in specs. One who gave no verdict has not voted.

export const isSilent = ({ verdict }: Vote): boolean => verdict === "unreadable";

/** Why each skeptic that gave no verdict gave none. */
export const silencesIn = (votes: readonly Vote[]): string[] =>
  votes.filter(isSilent).map(({ counterexample }) => counterexample);

/** A result stands if over half of the seats say so, and is refuted if the refutations alone rule that out. */
export function outcomeOf(votes: readonly Vote[]): "stands" | "refuted" | "undecided" {
  if (votesFor(votes) * 2 > votes.length) return "stands";
  const against = votes.filter(({ verdict }) => verdict === "refuted").length;
  return against > 0 && against * 2 >= votes.length ? "refuted" : "undecided";
}

export interface Seat<Subject> {
  subject: Subject;
  /** From 1. */
  seat: number;
}

/**
 * Has `size` skeptics vote on each subject. Where silence leaves the outcome open, the silent are asked once more.
 * `ask` gives the votes in the order of the seats. It may stop early, and a subject with an empty seat gets no votes.
 */
export async function holdHearings<Subject>(
  subjects: readonly Subject[],
  size: number,
  ask: (seats: Seat<Subject>[], isRepeat: boolean) => Promise<Vote[]>,
): Promise<Map<Subject, Vote[]>> {
  const seatsFor = (subject: Subject) => Array.from({ length: size }, (_, at) => ({ subject, seat: at + 1 }));
  const first = await ask(subjects.flatMap(seatsFor), false);
  const heard = subjects.slice(0, Math.floor(first.length / size));
  const votes = new Map(heard.map((subject, at) => [subject, first.slice(at * size, (at + 1) * size)]));
  const silent = [...votes]
    .filter(([, own]) => outcomeOf(own) === "undecided")
    .flatMap(([subject, own]) => own.flatMap((vote, at) => (isSilent(vote) ? { subject, seat: at + 1 } : [])));
  const second = await ask(silent, true);
  for (const [at, { subject, seat }] of silent.entries()) {
    const vote = second[at];
    if (vote) votes.get(subject)?.splice(seat - 1, 1, vote);
  }
  return votes;
}
