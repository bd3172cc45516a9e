import { error, type Findings, warning } from "../../core/diagnostic.js";
import { quote } from "../../core/wording.js";
import { isWithin } from "../../formats/paths.js";
import { fieldPlace, invalidFields } from "../../plan/places.js";
import { discriminating } from "../../plan/verifiables.js";
import { isCode } from "../../scoring/audit/code-text.js";
import type { Check, Facts } from "./check.js";

function conflicts({ plan, scorerSetup }: Facts): Findings {
  const { holdout, hidden, share, scorer } = plan.settings;
  const at = fieldPlace(plan, "hidden");
  const shared = hidden.find((entry) => share.some((other) => isWithin(entry, other) || isWithin(other, entry)));
  const isData = (word: string) =>
    share.some((entry) => isWithin(word, entry)) || (scorerSetup?.paths.includes(word) && !isCode(word));
  const words = (command = "") => command.split(/[\s='"]+/);
  const open = words(holdout).find((word) => isData(word) && !words(scorer).includes(word));
  const objective = discriminating(plan);
  return [
    hidden.length > 0 &&
      !holdout &&
      error(
        "`hidden` is set, but no `holdout` command reads that data.",
        "Add one, as in `holdout: node score.mjs secret/cases.json`.",
        at,
      ),
    hidden.some((entry) => /^(\.$|\.git(\/|$)|!)/.test(entry)) &&
      error("Each `hidden` entry has to be one data file or folder.", "Write it as in `hidden: secret/`.", at),
    shared &&
      error(
        `${quote(shared)} is hidden, but \`share\` links it in for every worker.`,
        "Move it out of the shared folder, or list under `share` only what workers may read.",
        at,
      ),
    holdout &&
      holdout === scorer &&
      hidden.length === 0 &&
      warning(
        "`holdout` is the scorer's own command, with nothing hidden, so it holds nothing out.",
        "Point it at other data, and list that under `hidden`.",
        fieldPlace(plan, "holdout"),
      ),
    open &&
      hidden.length === 0 &&
      warning(
        `\`holdout\` reads ${quote(open)}, which every worker can read too, so it is not held out.`,
        "Move that data where git and `share` do not reach, and list it under `hidden`.",
        fieldPlace(plan, "holdout"),
      ),
    objective?.heldOut &&
      error(
        "The discriminating check is on the held-out scorer, whose numbers no worker may learn.",
        "Put it on the scorer's own address. Another check may name `holdout.<address>`.",
        objective,
      ),
  ];
}

export const holdout: Check = {
  id: "holdout",
  judge: (facts) => [...invalidFields(facts.plan, "holdout", "hidden"), conflicts(facts)],
};
