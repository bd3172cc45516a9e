import { posix } from "node:path";
import type { Finding } from "../../core/diagnostic.js";
import { error, warning } from "../../core/diagnostic.js";
import { quote } from "../../core/wording.js";
import { addressWords } from "../../scoring/address-words.js";
import type { Check, Facts } from "./check.js";
import { editable } from "./editable.js";
import { fieldPlace } from "./plan-parts.js";
import { scorer } from "./scorer.js";

const editablePrograms = ({ scorerSetup }: Facts, roles = ["program", "guess"]): string[] =>
  (scorerSetup?.scripts ?? [])
    .filter(
      ({ role, state, path }) =>
        roles.includes(role) && state === "committed" && scorerSetup?.editableFiles.includes(path),
    )
    .map(({ path }) => path);

/** Names of code that judges the work, and does not do it. */
const JUDGING =
  /^(metrics?|scor(e|er|ing)|eval(uate|uation|uator)?|judge|grade[r]?|verif(y|ier)|oracle|expected|accuracy|bench(mark)?|timer|stopwatch|counters?)$/;
const COUNTS_FAULTS =
  /^(count|check|is|num) (errors|wrong|failures|mismatches|violations|overlaps|correct|valid|answers?|results?|output)$/;

function importedJudging({ plan, imports = [] }: Facts): Finding[] {
  const judges = (name: string) =>
    addressWords(name).some((word) => JUDGING.test(word)) || COUNTS_FAULTS.test(addressWords(name).join(" "));
  return imports.flatMap(({ script, path, names }) => {
    const name = names.find(judges);
    if (!name && !judges(posix.parse(path).name)) return [];
    const message = `${quote(script)} imports ${name ? `${quote(name)} from ` : ""}${quote(path)}, which is editable and seems to do the scorer's counting.`;
    return warning(
      message,
      `If it does, move that code beside the scorer, or freeze the file with an entry \`!${path}\`.`,
      fieldPlace(plan, "editable"),
    );
  });
}

export const scorerFrozen: Check = {
  id: "scorer-frozen",
  needs: [editable, scorer],
  judge: (facts) => [
    ...importedJudging(facts),
    ...editablePrograms(facts, ["task"]).map((path) =>
      warning(
        `A script of package.json runs ${quote(path)}, which is editable.`,
        `If that file does the scoring, freeze it with an entry \`!${path}\`.`,
        fieldPlace(facts.plan, "editable"),
      ),
    ),
    ...editablePrograms(facts).map((path) =>
      error(
        `The scorer runs ${quote(path)}, which is editable: an attempt could change how it is judged.`,
        `Take it out of \`editable\` (an entry \`!${path}\` does), or score from a separate, frozen script.`,
        fieldPlace(facts.plan, "editable"),
      ),
    ),
  ],
  overrules: (facts) => ({
    scorer: facts.plan.written.scorer,
    editable: [...facts.plan.settings.editable].sort(),
    programs: editablePrograms(facts),
  }),
};
