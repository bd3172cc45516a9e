import type { Finding } from "../../core/diagnostic.js";
import { error, warning } from "../../core/diagnostic.js";
import { quote } from "../../core/wording.js";
import { isWithin } from "../../formats/paths.js";
import type { Check, Facts } from "./check.js";
import { discriminating, fieldPlace, invalidFields } from "./plan-parts.js";

function conflicts({ plan }: Facts): Finding[] {
  const { holdout, hidden, share, scorer } = plan.settings;
  const at = fieldPlace(plan, "hidden");
  const shared = hidden.find((entry) => share.some((other) => isWithin(entry, other) || isWithin(other, entry)));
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
      error(`${quote(shared)} is hidden, but \`share\` links it in for every worker.`, "Keep the two apart.", at),
    holdout &&
      holdout === scorer &&
      hidden.length === 0 &&
      warning(
        "`holdout` is the scorer's own command, with nothing hidden, so it holds nothing out.",
        "Point it at other data, and list that under `hidden`.",
        fieldPlace(plan, "holdout"),
      ),
    objective?.heldOut &&
      error(
        "The discriminating check is on the held-out scorer, whose numbers no worker may learn.",
        "Put it on the scorer's own address. Another check may name `holdout.<address>`.",
        objective,
      ),
  ].flatMap((finding) => finding || []);
}

export const holdout: Check = {
  id: "holdout",
  judge: (facts) => [...invalidFields(facts.plan, "holdout", "hidden"), ...conflicts(facts)],
};
