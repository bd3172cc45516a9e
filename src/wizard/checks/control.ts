import { error, warning } from "../../core/diagnostic.js";
import { headingPlace } from "../../plan/places.js";
import { comparisonOf } from "../../plan/verifiables.js";
import { isBuiltIn } from "../../scoring/run/score.js";
import { type Check, WAITING } from "./check.js";

const EXAMPLE = "`- [ ] [outcome-neutral] wrong_answers == 0 — the results are still right`";

export const control: Check = {
  id: "control",
  judge({ plan }) {
    if (plan.verifiables.length === 0) return WAITING;
    if (plan.settings.test || plan.settings.compare) return [];
    const controls = plan.verifiables.filter((verifiable) => verifiable.control);
    if (controls.length === 0) {
      const fix = `Add a check that must hold whatever the outcome, with its own \`fails-if::\`, as in ${EXAMPLE}. Or name the project's tests in the front matter: \`test: npm test\`.`;
      return error(
        "No check is a control, so nothing stops an attempt that wins by breaking the program.",
        fix,
        headingPlace(plan, "Verifiables"),
      );
    }
    if (!controls.every((verifiable) => isBuiltIn(comparisonOf(verifiable)?.address ?? ""))) return [];
    const fix = `Unless the scorer exits non-zero on a wrong result, add a control on a number that it prints, as in ${EXAMPLE}.`;
    return warning("Every control is on a built-in address, which shows only that the scorer ran.", fix, controls[0]);
  },
};
