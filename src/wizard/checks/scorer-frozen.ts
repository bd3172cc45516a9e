import { error, warning } from "../../core/diagnostic.js";
import { quote } from "../../core/wording.js";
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

export const scorerFrozen: Check = {
  id: "scorer-frozen",
  needs: [editable, scorer],
  judge: (facts) => [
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
