import { error } from "../../core/diagnostic.js";
import { blanksOf } from "../../formats/markdown/structure.js";
import { blanksIn } from "../../formats/words.js";
import type { Plan } from "../../plan/plan.js";
import { SECTION_NAMES } from "../../plan/sections.js";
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

/** The checks of each part of a plan. While one of them fails, a blank in that part is not reported a second time. */
const CHECKS_BY_PART = new Map<string, Check[]>([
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

/** Each blank, with the name of the field or section that holds it. */
function blanksByPart(plan: Plan) {
  const sections = SECTION_NAMES.filter((name) => name !== "Guidance");
  return [
    ...[...plan.fields].flatMap(([name, { value, line }]) =>
      blanksIn(JSON.stringify(value)).map((blank) => ({ name, blank, line })),
    ),
    ...sections.flatMap((name) => blanksOf(plan.sections[name]?.blocks ?? []).map((found) => ({ name, ...found }))),
    ...blanksOf(plan.own).map((found) => ({ name: "", ...found })),
  ];
}

export const placeholders: Check = {
  id: "placeholders",
  judge({ plan }, holds) {
    const blanks = blanksByPart(plan);
    const news = blanks.filter(({ name }) => (CHECKS_BY_PART.get(name) ?? []).every(holds));
    if (news.length === 0 && blanks.length > 0) return WAITING;
    return news.map(({ blank, line }) =>
      error(`The blank \`${blank}\` is still there.`, "Fill it in, or delete it.", { line }),
    );
  },
};
