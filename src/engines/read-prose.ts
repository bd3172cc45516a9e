import { unreadable } from "../core/fault.js";
import { oneLine } from "../core/wording.js";
import { numberLines } from "../formats/lines.js";
import { allBlocks, fenceText } from "../formats/markdown/blocks.js";
import { parseMarkdown } from "../formats/markdown/parse-blocks.js";
import type { Direction } from "../plan/objective.js";

/** What an `autoresearch.md`, a `.auto/prompt.md` or a `program.md` says. */
export interface ProsePlan {
  goal?: string;
  address?: string;
  direction?: Direction;
  editable: string[];
  scorer?: string;
  test?: string;
  constraints: string[];
  tried: string[];
  /** The headings from which nothing was taken. */
  unused: string[];
}

/** A paragraph, an item or a fence, with the heading or the bold line that it stands under. */
interface Passage {
  label: string;
  text: string;
  isCode: boolean;
}

const LABELS = {
  goal: /^(objective|goal)s?$/i,
  metric: /^((primary|target) )?metrics?$/i,
  run: /^(how to (run|measure)|command|run|benchmark)$/i,
  editable: /in.scope|editable|you can (do|edit|change|modify)/i,
  frozen: /off.limits|read.only/i,
  constraints: /constraints|rules|you (cannot|can.t|must not)/i,
  tried: /tried|ideas|dead ends|guidance/i,
};
const BOLD_LABEL = /^\*\*([^*]+?):?\*\*:?$/;
const DIRECTIONS = {
  min: /\b(lowe(r|st)|minimi[sz]e|smaller|less)\b/i,
  max: /\b(highe(r|st)|maximi[sz]e|larger|more)\b/i,
};

function passagesIn(text: string): Passage[] {
  const source = numberLines(text);
  let [heading, label] = ["", ""];
  const blocks = parseMarkdown(source);
  return allBlocks(blocks).flatMap((block): Passage | [] => {
    if (block.kind === "heading") [heading, label] = [block.text, block.text];
    if (block.kind === "fence") return { label, text: fenceText(block, source).trim(), isCode: true };
    if (block.kind !== "paragraph") return [];
    const words = oneLine(block.lines.map((line) => line.text).join(" "));
    // A bold line is the label of the list below it.
    const bold = BOLD_LABEL.exec(words)?.[1];
    if (blocks.includes(block)) label = bold ?? heading;
    return bold && /:\**$/.test(words) ? [] : { label, text: words, isCode: false };
  });
}

const codeIn = (text: string) => [...text.matchAll(/`([^`]+)`/g)].map(([, code = ""]) => code);
const isPath = (word: string) => /^[\w.*/@{},-]+$/.test(word) && /[./]/.test(word.replace(/\.$/, ""));

/** The paths that open a line, before any words about them. */
function pathsIn(text: string): string[] {
  const [head = ""] = text.split(/ [—–-]+ |: |\. /);
  const quoted = codeIn(head).filter((code) => !/[\s(]/.test(code));
  return quoted.length > 0 ? quoted : head.split(/,? /).filter((word, _, all) => all.length === 1 || isPath(word));
}

function metricIn(stated: readonly string[], all: string): Pick<ProsePlan, "address" | "direction"> {
  const line = stated.find((text) => /primary/i.test(text)) ?? stated[0];
  const [aim, named] = /\b(?:lowest|highest) `?([\w./-]*\w)/i.exec(all) ?? [];
  const address = line ? /^(?:\W*primary\W*?:\W*|\W*)([\w./-]*\w)/i.exec(line)?.[1] : named;
  const [direction, other] = (["min", "max"] as const).filter((way) => DIRECTIONS[way].test(line ?? aim ?? ""));
  return { address, direction: other ? undefined : direction };
}

/** `scriptAt` gives the first of some scripts that lies in the project. */
export function readProse(text: string, scriptAt: (...paths: string[]) => string | undefined): ProsePlan {
  const passages = passagesIn(text);
  const under = (kind: keyof typeof LABELS) => passages.filter(({ label }) => LABELS[kind].test(label));
  const said = (kind: keyof typeof LABELS) => under(kind).flatMap(({ text, isCode }) => (isCode ? [] : text));
  const all = passages.map((passage) => passage.text).join("\n");
  const [command] = under("run").flatMap(({ text, isCode }) => (isCode ? text : codeIn(text)));
  const launched = /\b(?:launch|run) (?:it|the experiment)\b[^`\n]*`([^`]+?)(?: *>[^`]*)?`/i.exec(all)?.[1];
  const script = scriptAt(".auto/measure.sh", "autoresearch.sh");
  const checks = scriptAt(".auto/checks.sh", "autoresearch.checks.sh");
  const frozen = said("frozen");
  const aim = /\bgoal is[^:\n]*: *([^*\n.]+(?:\.\w[^*\n.]*)*)/i.exec(all)?.[1];
  const prose = {
    goal: said("goal")[0] ?? (aim && `${aim.charAt(0).toUpperCase()}${aim.slice(1)}.`),
    ...metricIn(said("metric"), all),
    editable: [...new Set(said("editable").flatMap(pathsIn))],
    // A script may not be executable as it is committed.
    scorer: (command ?? (script ? `./${script}` : launched))?.replace(/^\.\/(?=\S+\.sh\b)/, "bash "),
    test: checks && `bash ${checks}`,
    constraints: [...said("constraints"), ...frozen.map((item) => `Off limits: ${item}`)].map((rule, at) =>
      /you (cannot|can.t|must not)/i.test(under("constraints")[at]?.label ?? "") ? `Not allowed: ${rule}` : rule,
    ),
    tried: said("tried"),
  };
  if (!prose.address && prose.editable.length === 0)
    throw unreadable(
      "This names no metric and no file to change, and has no front matter as a crux plan does.",
      "Give an `autoresearch.md`, a `.auto/prompt.md`, a `program.md` or a crux `plan.md`.",
    );
  const labels = new Set(passages.map(({ label }) => label));
  const unused = [...labels].filter((label) => label && !Object.values(LABELS).some((known) => known.test(label)));
  return { ...prose, unused };
}
