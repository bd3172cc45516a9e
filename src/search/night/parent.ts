import { gain } from "../../plan/objective.js";
import type { History, Node } from "../ledger/history.js";

/** The best so far in `climb`. In `explore`, a good rank weighed against having been tried little. */
export function pickParent(history: History, mode: "climb" | "explore"): Node {
  const { nodes, base, best, attempts, unfinished, start } = history;
  if (mode === "climb") return best ?? base;
  const visits = new Map<number, number>();
  for (const { parent } of [...attempts, ...unfinished]) visits.set(parent, (visits.get(parent) ?? 0) + 1);
  const allVisits = attempts.length + unfinished.length;
  const promise = (node: Node) => {
    const behind = nodes.filter((other) => gain(start.objective.direction, node.score, other.score) > 0).length;
    return (
      behind / Math.max(1, nodes.length - 1) + Math.sqrt(allVisits) / (nodes.length * (1 + (visits.get(node.n) ?? 0)))
    );
  };
  return nodes.map((node) => ({ node, promise: promise(node) })).sort((a, b) => b.promise - a.promise)[0]?.node ?? base;
}
