import { count } from "../../core/wording.js";
import { inert } from "../../formats/report/inert.js";
import { git, tryGit } from "../../git/git.js";
import { gain } from "../../plan/objective.js";
import { AUTHOR } from "../../workspace/hand-over.js";
import { type History, lineageOf } from "../ledger/history.js";
import { requireAttempt } from "../ledger/ledger-file.js";
import { unreachedLines } from "../report/behaviour.js";
import { type FileChange, readChanges, sizeOfChange } from "../report/changes.js";
import { cutFrom, MADE_WITHOUT } from "../report/pull-request.js";
import { restsOn } from "../report/rests-on.js";
import { describeCarryOver, headline } from "../report/summary.js";
import { titleOf } from "../report/title.js";
import { doubtAbout } from "./result.js";
import { showAttempts } from "./without.js";

const WIDTH = 72;
const MOST_LISTED = 20;

/** One attempt's change, or a part of it, to be made one commit on the base. */
export interface Squash {
  /** What is known of these very files. */
  history: History;
  /** The attempt, and its own commit. */
  n: number;
  whole: string;
  /** A tree or a commit that has the files. */
  tree: string;
  /** For a part: the steps that it lacks, and what else there is to say of it. */
  without?: number[];
  leftOut?: string;
}

/** Later lines are indented, so that none of a worker's words can open a line and pass for a trailer. */
function wrapped(text: string, indent = ""): string {
  const lines: string[] = [];
  for (const word of inert(text).split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= WIDTH) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(last === undefined ? word : `${indent}${word}`);
  }
  return lines.join("\n");
}

function listed(title: string, items: readonly string[]): string | undefined {
  if (items.length === 0) return undefined;
  const rest = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
  return [title, ...[...items.slice(0, MOST_LISTED), ...rest].map((item) => wrapped(`- ${item}`, "  "))].join("\n");
}

function messageOf({ history, n, whole, without, leftOut }: Squash, changes: readonly FileChange[]): string {
  const attempt = requireAttempt(history, n);
  const { base, start, terms, nodes, attempts } = history;
  const { direction } = start.objective;
  const node = nodes.find((each) => each.n === n);
  const doubt = doubtAbout(history, attempt);
  const best = !doubt && node && gain(direction, node.score, base.score) > 0 ? node : undefined;
  const notes = lineageOf(history, n).flatMap((step) =>
    step.tried && !without?.includes(step.n) ? `Attempt ${step.n}: "${step.tried}"` : [],
  );
  const about = { ...history, best };
  const unreached = unreachedLines(about);
  const origin = without
    ? `${MADE_WITHOUT} ${showAttempts(without)}, from attempt ${n}, ${whole.slice(0, 12)}.`
    : leftOut && cutFrom({ n, commit: whole });
  return [
    inert(best ? titleOf(history, best.score) : `Apply attempt ${attempt.n}, which is no proven gain`),
    wrapped(best ? headline(about) : (doubt ?? "It is no better than the base.")),
    origin && `${origin}\n${wrapped(leftOut ?? "")}`.trim(),
    wrapped(`The goal was: ${terms.goal}`),
    listed("What was tried, as each worker claimed:", notes),
    listed(
      "Files:",
      changes.map((change) => `${change.path} (${sizeOfChange(change)})`),
    ),
    // A later night may start from this commit, and its workers must not learn the held-out score.
    listed("Evidence:", [...restsOn(about, { hidesHeldOut: true }), describeCarryOver(about) ?? []].flat()),
    unreached && (listed(wrapped(unreached.lead), unreached.files) ?? wrapped(unreached.lead)),
    wrapped(`An agent wrote this, in a Holdshort search of ${count(attempts.length, "attempt")}.`),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Makes the commit, in the owner's name if git knows it. No ref leads to it yet. */
export async function commitSquash(folder: string, squash: Squash): Promise<{ commit: string; message: string }> {
  const { history, tree } = squash;
  const message = messageOf(squash, (await readChanges(folder, history.start.commit, tree)) ?? []);
  const knows = async (who: string) => (await tryGit(folder, ["-c", "user.useConfigOnly=true", "var", who])).ok;
  const env = (await knows("GIT_AUTHOR_IDENT")) && (await knows("GIT_COMMITTER_IDENT")) ? {} : AUTHOR;
  const args = ["-c", "i18n.commitEncoding=UTF-8", "commit-tree", "--no-gpg-sign", "-p", history.start.commit];
  const commit = await git(folder, [...args, `${tree}^{tree}`], { env, input: `${message}\n` });
  return { commit: commit.trim(), message };
}
