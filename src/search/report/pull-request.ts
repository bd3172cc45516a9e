import { count, oneLine } from "../../core/wording.js";
import { type Document, list, type Part, section, type Text } from "../../formats/report/document.js";
import { inert } from "../../formats/report/inert.js";
import { tryGit } from "../../git/git.js";
import type { History, Node } from "../ledger/history.js";
import { CLAIM } from "./attempt-list.js";
import { linesToRead } from "./behaviour.js";
import { readChanges, sizeOfChange } from "./changes.js";
import { checks, limits } from "./checks.js";
import { restsOn } from "./rests-on.js";
import { lacksCommit } from "./show-diff.js";
import { describeCarryOver, headline } from "./summary.js";
import { stepsTo, titleOf } from "./title.js";
import { warningsOf } from "./warnings.js";

/** GitHub refuses a body of more than 65,536 characters. */
const [MOST_STEPS, MOST_FILES] = [40, 300];

const inertText = (text: Text): Text => (typeof text === "string" ? inert(text) : { quoted: inert(text.quoted) });

/** A file's name, a skeptic's words and a scorer's output can all be a worker's doing, so nothing is spared. */
function inertPart(part: Part): Part {
  if ("text" in part) return { ...part, text: inert(part.text) };
  if ("list" in part) return { list: part.list.map(inert) };
  if ("rows" in part) return { ...part, rows: part.rows.map((row) => row.map(inertText)) };
  return part;
}

const table = (head: string[], rows: Text[][], most: number, noun: string): Document => [
  rows.length > 0 && { head, rows: rows.slice(0, most) },
  rows.length > most && { text: `And ${count(rows.length - most, `more ${noun}`)}.` },
];

/** Where the branch leaves the owner's history. After an earlier night that is not merged, that is before the base. */
const forkOf = async (folder: string, base: string) =>
  (await tryGit(folder, ["merge-base", base, "HEAD"])).stdout.trim() || base;

function howToMeasure({ terms: { commands = [] }, start }: History): Document {
  const seed = commands.join().includes("HOLDSHORT_SEED") ? ["export HOLDSHORT_SEED=1"] : [];
  if (commands.length === 0) return [];
  return [
    { text: `To measure ${start.objective.address} yourself, run this before and after the change:` },
    { code: [...seed, ...commands].join("\n") },
  ];
}

/** By this line, `report --pr` knows a commit that holds only a part of the result. */
export const cutFrom = ({ n, commit }: Pick<Node, "n" | "commit">) =>
  `Cut down from attempt ${n}, ${commit.slice(0, 12)}.`;

/** By a line that starts so, it knows one that lacks a step. None of the result's figures hold for that. */
export const MADE_WITHOUT = "Made again without";

/** The body for such a commit, which is its own message. Undefined for any other. */
export async function pullRequestFromMessage(
  folder: string,
  history: History,
  tip: string,
): Promise<Document | undefined> {
  const { stdout } = await tryGit(folder, ["log", "-1", "--no-show-signature", "--format=%B", tip, "--"]);
  if (!stdout.includes(`\n\n${MADE_WITHOUT} `)) return undefined;
  const parts = stdout
    .trim()
    .split("\n\n")
    .slice(1)
    .map((paragraph) => paragraph.split("\n- ").map(oneLine));
  const document: Document = parts.flatMap(([text = "", ...items], at) => [{ text, strong: at === 0 }, list(items)]);
  return [...document, ...limits(history).map((part) => part && inertPart(part))];
}

/** The message of the newest commit that was cut down from this result, on that branch or else on any. */
async function findCutDown(
  folder: string,
  { start }: History,
  best: Node,
  tip = "--branches",
): Promise<string | undefined> {
  const flags = ["-1", "--no-show-signature", "--format=%B", "--fixed-strings", `--grep=${cutFrom(best)}`];
  return (await tryGit(folder, ["log", ...flags, tip, `^${start.commit}`, "--"])).stdout.trim() || undefined;
}

/** The body of a pull request for the result. It has no diff, since the request shows that. `tip` is its branch's commit. */
export async function pullRequest(folder: string, history: History, best: Node, tip?: string): Promise<Document> {
  const { terms, start, attempts } = history;
  const cutDown = await findCutDown(folder, history, best, tip);
  const fork = await forkOf(folder, start.commit);
  const changes = await readChanges(folder, fork, tip ?? best.commit);
  const files = (changes ?? []).map((change) => [{ quoted: change.path }, sizeOfChange(change)]);
  const steps = stepsTo(history, best.n).map(({ n, gain, tried = "" }) => [`${n}`, gain, { quoted: tried }]);
  const document: Document = [
    { text: titleOf(history, best.score), strong: true },
    { text: headline(history) },
    { text: `Goal: ${terms.goal}` },
    ...section(
      "What was left out",
      ...(cutDown
        ? [
            { text: "A smaller commit was cut from this result, and measured by itself. Its message is:" },
            { code: cutDown },
            {
              text: tip
                ? "The files below are that commit's. The rest is about the whole result."
                : "The rest of this text is about the whole result.",
            },
          ]
        : []),
    ),
    ...section(
      "The change",
      {
        text: `An agent wrote it, in a Holdshort search of ${count(attempts.length, "attempt")} from ${start.commit.slice(0, 12)}.`,
      },
      ...table(["Attempt", "Gain", CLAIM], steps, MOST_STEPS, "step"),
      fork !== start.commit && {
        text: "The files include those of the commits below its base that are not merged yet.",
      },
      ...table(["File", "Lines"], files, MOST_FILES, "file"),
      !changes && { text: lacksCommit(best.commit) },
    ),
    ...section("Evidence", list([...restsOn(history), describeCarryOver(history)]), ...howToMeasure(history)),
    // A smaller commit has other lines, and its message lists them.
    ...(cutDown && tip ? [] : linesToRead(history)),
    ...checks(history),
    ...section("Warnings", list(warningsOf(history).map(({ message }) => message))),
    ...section("Overrides", list(terms.overrides)),
    ...limits(history),
  ];
  return document.map((part) => part && inertPart(part));
}
