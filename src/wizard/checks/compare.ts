import { error, type Findings } from "../../core/diagnostic.js";
import { shellWord } from "../../core/format-command.js";
import { quote } from "../../core/wording.js";
import { fieldPlace, invalidFields } from "../../plan/places.js";
import type { Plan } from "../../plan/plan.js";
import { formOf } from "../../scoring/comparison/input.js";
import { sampleFiles } from "../../scoring/inputs/sample-files.js";
import { type Check, WAITING } from "./check.js";

const withoutCommand = (plan: Plan): Findings =>
  (["samples", "tolerance"] as const).map(
    (field) =>
      field in plan.written &&
      error(
        `\`${field}\` is set, but there is no \`compare\` command, so nothing would be compared.`,
        "Add one, as in `compare: node compare.mjs`, or delete the line.",
        fieldPlace(plan, field),
      ),
  );

export const compare: Check = {
  id: "compare",
  judge({ plan, scorerSetup }) {
    const invalid = invalidFields(plan, "compare", "samples", "tolerance");
    if (invalid.length > 0) return invalid;
    const { settings } = plan;
    if (!settings.compare) return withoutCommand(plan);
    const entries = settings.samples?.filter((entry) => !entry.startsWith("!")) ?? [];
    if (entries.length === 0 && formOf(settings) !== "seeds")
      return error(
        "The comparison takes inputs, and `samples` names none to make them from.",
        "List a few committed files or folders of real inputs, as in `samples: samples/`.",
        fieldPlace(plan, "compare"),
      );
    if (!scorerSetup) return WAITING;
    return entries.map(
      (entry) =>
        sampleFiles({ ...scorerSetup, settings: { ...settings, samples: [entry] } }).length === 0 &&
        error(
          `The \`samples\` entry ${quote(entry)} matches no file that is committed at \`base\`.`,
          `Correct it, or commit the samples (\`git add ${shellWord(entry)}\`, then \`git commit\`). The path is relative to \`repo\`.`,
          fieldPlace(plan, "samples"),
        ),
    );
  },
};
