import type { Plan } from "../plan/plan.js";
import { SECTION_NAMES } from "../plan/sections.js";
import { error } from "../text/diagnostic.js";
import type { Line } from "../text/lines.js";
import { allBlocks, type Block } from "../text/markdown.js";
import { plain } from "../text/plain.js";
import { blanksIn } from "../text/words.js";
import { baselineScored } from "./baseline-scored.js";
import { type Check, WAITING } from "./check.js";
import { checkGrammar } from "./check-grammar.js";
import { editable } from "./editable.js";
import { goal } from "./goal.js";
import { nullCheck } from "./null.js";
import { objective } from "./objective.js";
import { objectiveBar } from "./objective-bar.js";
import { objectiveOp } from "./objective-op.js";
import { question } from "./question.js";
import { review } from "./review.js";
import { scenario } from "./scenario.js";
import { scorer } from "./scorer.js";

/** The checks that speak for each part of a plan. While one of them does not hold, a blank there is old news. */
const SPOKEN_FOR = new Map<string, Check[]>([
  ["editable", [editable]],
  ["scorer", [scorer]],
  ["Question", [question]],
  ["Goal", [goal]],
  ["Null", [nullCheck]],
  ["Verifiables", [checkGrammar, scenario, objectiveOp, objectiveBar]],
  ["Objective", [objective]],
  ["Baseline", [baselineScored]],
  ["Review", [review]],
]);

const linesOf = (blocks: readonly Block[]): Line[] =>
  allBlocks(blocks).flatMap((block) =>
    block.kind === "paragraph" ? block.lines : block.kind === "heading" ? { ...block, column: 1 } : [],
  );

function parts(plan: Plan): [name: string, lines: Line[]][] {
  return [
    ...[...plan.fields].map(([key, { value, line }]): [string, Line[]] => [
      key,
      [{ text: JSON.stringify(value), line, column: 1 }],
    ]),
    ...SECTION_NAMES.filter((name) => name !== "Guidance").map((name): [string, Line[]] => [
      name,
      linesOf(plan.sections[name]?.blocks ?? []),
    ]),
    ["", linesOf(plan.own)],
  ];
}

export const placeholders: Check = {
  id: "placeholders",
  judge({ plan }, holds) {
    const blanks = parts(plan).flatMap(([name, lines]) =>
      lines
        .filter(({ text }) => /<|&lt;/.test(text))
        .flatMap((line) => blanksIn(plain(line.text)).map((blank) => ({ name, blank, line: line.line }))),
    );
    const news = blanks.filter(({ name }) => (SPOKEN_FOR.get(name) ?? []).every(holds));
    if (news.length === 0 && blanks.length > 0) return WAITING;
    return news.map(({ blank, line }) =>
      error(`The blank \`${blank}\` is still there.`, "Fill it in, or delete it.", { line }),
    );
  },
};
