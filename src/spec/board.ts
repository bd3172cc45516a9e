import { counterexamplesOf, stands, type Vote, votesFor } from "../agents/skeptics.js";
import { digest } from "../core/digest.js";
import type { Proposal } from "./candidate.js";
import { whyNoPass } from "./oracle.js";
import type { Ruling } from "./public.js";
import type { Approach } from "./schema.js";

export interface Candidate {
  /** Its round and its route's place in the spec, as `2.3`. */
  id: string;
  round: number;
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

type Voted = Pick<Candidate, "votes">;

export const survives = ({ votes }: Voted): boolean => votes !== undefined && stands(votes);

/** Whether the refutations alone leave it short of a majority. A skeptic that gave no verdict has refuted nothing. */
export const isRefuted = ({ votes = [] }: Voted): boolean =>
  votes.length > 0 && votes.filter(({ verdict }) => verdict === "refuted").length * 2 >= votes.length;

export const isUndecided = (voted: Voted): boolean => !survives(voted) && !isRefuted(voted);

/** Why each skeptic that gave no verdict gave none. */
export const silencesOf = ({ votes = [] }: Candidate): string[] =>
  votes.flatMap(({ verdict, counterexample }) => (verdict === "unreadable" ? counterexample : []));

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
