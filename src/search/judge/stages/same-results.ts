import type { Input } from "../../../scoring/comparison/input.js";
import type { Attempt } from "../../ledger/entries.js";
import type { History } from "../../ledger/history.js";
import { refused, undecided, type Verdict } from "../../verdict.js";
import { newSeed } from "../pairs.js";
import type { Stage } from "./stage.js";

const MOST_KNOWN = 100;

const isAccepted = ({ difference, status }: Attempt) => difference && status !== "differs" && status !== "withdrawn";

/** The code whose results a commit may give: the base's, or an accepted attempt's. What its rival gives comes first. */
function referencesFor({ attempts, base }: History, rival: number) {
  const accepted = attempts.filter(isAccepted).flatMap(({ n, commit }) => (commit ? { n, commit } : []));
  const likeliest = attempts.find(({ n }) => n === rival)?.same?.as ?? rival;
  return [...accepted.toReversed(), base]
    .map(({ n, commit }) => ({ n, commit, name: n === 0 ? "the base" : `attempt ${n}` }))
    .sort((a, b) => Number(b.n === likeliest) - Number(a.n === likeliest));
}

/** The inputs that have exposed attempts, newest first. */
function knownInputs({ attempts }: History): Input[] {
  const inputs = attempts.toReversed().flatMap(({ difference }) => difference?.input ?? []);
  return [...new Map(inputs.map((input) => [input.data, input])).values()].slice(0, MOST_KNOWN);
}

/** Runs the commit and the old code on the same inputs: `effort` times as many as is usual. */
export const sameResults =
  (effort: number): Stage =>
  async ({ history, evaluator, commit, rival }) => {
    if (!evaluator.compare) return undefined;
    const own = history.attempts.find((attempt) => attempt.commit === commit);
    if (own && isAccepted(own)) return { difference: own.difference };
    const request = {
      commit,
      effort,
      seed: newSeed({ random: Math.random }),
      known: knownInputs(history),
    };
    let first: Verdict | undefined;
    for (const reference of referencesFor(history, own?.same ? own.n : rival.n)) {
      const found = await evaluator.compare({ ...request, reference, earlier: own?.same?.inputs });
      if (found.kind === "same") return { same: { as: reference.n, inputs: found.inputs, areSeeds: found.areSeeds } };
      if (found.kind === "unknown") return undecided(found.isLost ? "machine" : "rival", found.reason);
      const { input, reason, isCrash } = found;
      first ??= { ...refused("differs", reason), difference: { input, reason }, cause: isCrash ? "crash" : undefined };
    }
    return first;
  };
