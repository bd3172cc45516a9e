import { outcomeOf, silencesIn } from "../agents/hearing.js";
import { counterexamplesOf, type Vote, votesFor } from "../agents/skeptics.js";
import { digest } from "../core/digest.js";
import type { Proposal } from "./candidate.js";
import { whyNoPass } from "./oracle.js";
import type { Ruling } from "./public.js";
import type { Approach } from "./schema.js";

export interface Candidate {
  /** Its round and its route's place in the spec, as `2.3`. */
  id: string;
  route: string;
  proposal: Proposal;
  /** Absent if the budget ran out before all its skeptics were asked. */
  votes?: Vote[];
  ruling?: Ruling;
}

export interface Route {
  approach: Approach;
  place: number;
  blocked: boolean;
  /** How much of the other routes' work it was shown when it last tried. */
  saw: number;
  /** A digest of each proposal that it has made. */
  seen: Set<string>;
}

export const survives = ({ votes = [] }: Candidate): boolean => outcomeOf(votes) === "stands";
export const isRefuted = ({ votes = [] }: Candidate): boolean => outcomeOf(votes) === "refuted";
export const isUndecided = ({ votes = [] }: Candidate): boolean => outcomeOf(votes) === "undecided";
export const silencesOf = ({ votes = [] }: Candidate): string[] => silencesIn(votes);

/** More favourable votes first; then one that claims to be complete; then the fewer gaps. */
export const ranked = (candidates: readonly Candidate[]): Candidate[] =>
  candidates.toSorted(
    (a, b) =>
      votesFor(b.votes ?? []) - votesFor(a.votes ?? []) ||
      Number(b.proposal.complete) - Number(a.proposal.complete) ||
      a.proposal.gaps.length - b.proposal.gaps.length,
  );

/** What was found against a candidate, by skeptics or by the oracle. */
export function findingsOn({ votes = [], ruling, proposal }: Candidate): string[] {
  const refusal = ruling
    ? !ruling.passed && whyNoPass(ruling)
    : proposal.unfit && `The oracle cannot be run on it: ${proposal.unfit}.`;
  return [...counterexamplesOf(votes), ...(refusal ? [refusal] : [])];
}

/** Notes a proposal, and says whether the route has made the very same before. Other words about it do not make it new. */
export function isRepeat(route: Route, { files, complete, unfit }: Proposal): boolean {
  const mark = digest({ files, complete, unfit });
  return route.seen.has(mark) || !route.seen.add(mark);
}
