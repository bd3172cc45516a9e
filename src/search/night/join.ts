import type { Replay } from "../ledger/entries.js";
import { type History, lineageOf } from "../ledger/history.js";

/** A gain that was made side by side with the best, and that the best lacks. Each is offered once. */
export function gainToJoin(history: History): Replay | undefined {
  const { attempts, unjudged, unapplied, nodes, best } = history;
  if (!best) return undefined;
  const line = lineageOf(history, best.n);
  const joined = new Set(line.map(({ replays }) => replays?.commit));
  // A join stands for the change that it made again, and for any that this one made again in its turn.
  for (const { commit, replays } of attempts.toReversed())
    if (commit && joined.has(commit)) joined.add(replays?.commit);
  const has = (n: number) =>
    n === 0 || line.some((step) => step.n === n) || joined.has(nodes.find((node) => node.n === n)?.commit ?? "");
  const offered = new Set([
    ...[...attempts, ...unjudged].map(({ replays }) => replays?.commit),
    ...unapplied.map(({ commit }) => commit),
  ]);
  const gain = attempts.find(
    ({ n, parent, status, commit }) =>
      status === "improved" && nodes.some((node) => node.n === n) && !offered.has(commit) && !has(n) && has(parent),
  );
  return gain?.commit ? { commit: gain.commit, name: `attempt ${gain.n}`, tried: gain.tried } : undefined;
}
