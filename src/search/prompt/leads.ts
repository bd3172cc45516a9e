import { gain } from "../../plan/objective.js";
import type { Attempt } from "../ledger/entries.js";
import { type History, lineageOf, type Node } from "../ledger/history.js";
import { showScores } from "../ledger/notation.js";

/** Each step that led to a node and gained, the newest first. */
export function gainsBehind(history: History, node: Node): string[] {
  const line = lineageOf(history, node.n);
  const told = line.flatMap(({ n, status, score = 0, tried }, at) => {
    const before = line[at - 1]?.score ?? history.base.score;
    return status === "improved" ? `${n}, from ${showScores(history, before, score)}${tried ? `: ${tried}` : ""}` : [];
  });
  return told.toReversed();
}

/** The attempts outside a node's lineage that came nearest to a gain: those that had one, or only slipped. */
export function leadsLeft(history: History, node: Node): Attempt[] {
  const { attempts, nodes, start } = history;
  const line = lineageOf(history, node.n);
  const promise = ({ status, score, parent, cause }: Attempt) => {
    const rival = nodes.find(({ n }) => n === parent)?.score;
    if (score === undefined || rival === undefined)
      return (status === "differs" || status === "rejected") && cause !== "scorer" ? Number.MIN_VALUE : 0;
    return status === "improved" || status === "no-gain" ? gain(start.objective.direction, score, rival) : 0;
  };
  const isJoined = ({ commit }: Attempt) => line.some(({ replays }) => replays && replays.commit === commit);
  return attempts
    .filter((attempt) => attempt.tried && promise(attempt) > 0 && !line.includes(attempt) && !isJoined(attempt))
    .sort((a, b) => promise(b) - promise(a) || b.n - a.n);
}
