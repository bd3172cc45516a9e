import { confirmResult, judgeCommit } from "../judge/judge-commit.js";
import { untilDecided } from "../judge/recover.js";
import type { Final } from "../ledger/entries.js";
import type { History, Node } from "../ledger/history.js";
import { finalLine } from "../ledger/lines.js";
import type { Evaluator } from "../ports.js";
import { isValid } from "../verdict.js";

/** A part of an attempt's change that was confirmed by itself. */
export interface Part {
  node: Node;
  final: Final;
  /** The search's history, with the part in the attempt's place. */
  history: History;
}

/** Judges a part of attempt `n` as an attempt, and then as a result. Text is the reason why it does not stand. */
export async function judgePart(
  history: History,
  evaluator: Evaluator,
  n: number,
  commit: string,
): Promise<Part | string> {
  const { base, terms, attempts, finals, nodes } = history;
  const judged = await untilDecided(() => judgeCommit({ history, evaluator, commit, rival: base }));
  if (judged.status !== "improved") return `Its status is \`${judged.status}\`. ${judged.reason}`;
  const { status, reason, score, readings, audit, same } = judged;
  const seen = { ...history, isNoisy: history.isNoisy || Boolean(judged.noisy) };
  const confirmed = await untilDecided(() =>
    confirmResult({ history: seen, evaluator }, { n, commit, score, readings }),
  );
  const final = finalLine(n, confirmed, terms);
  if (!final.confirmed) return final.reason;
  const node = { n, commit, score: final.score ?? score, readings: final.readings };
  // The skeptics voted on the whole, so their votes do not carry over.
  const found = { status, reason, audit, same, votes: undefined };
  return {
    node,
    final,
    history: {
      ...seen,
      attempts: attempts.map((old) =>
        old.n === n ? { ...old, ...found, difference: isValid(old) ? old.difference : undefined } : old,
      ),
      nodes: [...nodes.filter((old) => old.n !== n), node],
      finals: new Map([...finals, [n, final]]),
    },
  };
}

/** That a part has not faced the skeptics, where the plan has them. */
export const skepticsNote = ({ terms, attempts }: History, n: number): string[] =>
  terms.skeptics
    ? [
        attempts.some((attempt) => attempt.n === n && attempt.votes)
          ? "Only the whole faced the skeptics."
          : "Neither faced the skeptics.",
      ]
    : [];
