import { outcomeOf } from "../../agents/hearing.js";
import { votesFor } from "../../agents/skeptics.js";
import { type Document, type Fold, section } from "../../formats/report/document.js";
import { showDollars } from "../ledger/cost.js";
import type { Attempt } from "../ledger/entries.js";
import type { History } from "../ledger/history.js";
import { showScore } from "../ledger/notation.js";
import { isValid } from "../verdict.js";
import { lacksCommit } from "./show-diff.js";

/** The heading over workers' notes, wherever they are shown. */
export const CLAIM = "Tried (the worker's claim)";

export const anchorOf = (n: number): string => `attempt-${n}`;

function inside({ commit, tokens, costUsd }: Attempt, diffs: ReadonlyMap<string, string>): Document {
  const spent = [costUsd !== undefined && showDollars(costUsd), tokens !== undefined && `${tokens} tokens`];
  const cost = spent.some(Boolean) ? ` It cost ${spent.filter(Boolean).join(" and ")}.` : "";
  if (!commit) return [{ text: `It left no commit.${cost}` }];
  const diff = diffs.get(commit);
  if (diff === undefined) return [{ text: `${lacksCommit(commit)}${cost}` }];
  return [
    { code: diff, language: "diff" },
    { text: `The change from its parent. For all of it: git show ${commit.slice(0, 12)}.${cost}` },
  ];
}

/** Every attempt in a row. With `diffs`, a page opens each to its change. */
export function attemptList(history: History, diffs?: ReadonlyMap<string, string>): Document {
  const { attempts, finals } = history;
  const folds = attempts.map((attempt): Fold => {
    const { n, parent, status, score, reason, votes, tried = "" } = attempt;
    const voted =
      votes && outcomeOf(votes) === "stands" ? ` ${votesFor(votes)} of ${votes.length} skeptics let it stand.` : "";
    const final = finals.get(n);
    return {
      id: anchorOf(n),
      tone: status === "improved" ? "good" : isValid(attempt) || status === "undecided" ? undefined : "bad",
      cells: [
        `${n}`,
        `${parent}`,
        status,
        score === undefined ? "" : showScore(history, score),
        `${reason}${voted}${final ? ` Then it ran against the base. ${final.reason}` : ""}`,
        { quoted: tried },
      ],
      inside: diffs ? inside(attempt, diffs) : [],
    };
  });
  const head = ["Attempt", "Parent", "Status", "Score", "Reason", CLAIM];
  return section("Attempts", folds.length > 0 && { head, folds });
}
