import { error, type Findings, type Place, warning } from "../../core/diagnostic.js";
import { quote, some } from "../../core/wording.js";
import { entryMatcher, isWithin, leadsOutside, listMatcher } from "../../formats/paths.js";
import { isSubmodule, pathOf } from "../../git/repository.js";
import { fieldPlace, invalidFields } from "../../plan/places.js";
import type { ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { type Check, WAITING } from "./check.js";

const TEST_FILE = /(^|\/)(tests?|__tests__|specs?)\/|(^|\/)test_[^/]*\.py$|[._](test|spec|bench)\.\w+$/;

function whyNoMatch(entry: string, { tree }: ScorerSetup): string {
  const submodule = tree
    .filter(isSubmodule)
    .map(pathOf)
    .find((path) => isWithin(entry, path));
  if (submodule) return `It lies in the submodule ${submodule}; to edit that, make it the plan's \`repo\`.`;
  if (/^\*[^*/]*$/.test(entry))
    return `\`${entry}\` matches the top folder only; \`**/${entry}\` matches at any depth.`;
  const top = [...new Set(tree.map((item) => pathOf(item).replace(/\/.*/s, "/")))];
  return `Name committed files, relative to \`repo\`${top.length > 0 ? `, which holds ${some(top, 8)}` : ", where nothing is committed yet"}.`;
}

function matchFindings(scorerSetup: ScorerSetup, at: Place): Findings {
  const { editableFiles, settings } = scorerSetup;
  const entries = settings.editable.filter((entry) => !entry.startsWith("!"));
  if (editableFiles.length === 0) {
    const message = `\`editable\` (${some(settings.editable)}) matches no file at \`base\`.`;
    return error(message, whyNoMatch(entries[0] ?? ".", scorerSetup), at);
  }
  const idle = entries.filter((entry) => !editableFiles.some(entryMatcher(entry)));
  const tests = editableFiles.filter((path) => /test|spec|bench/.test(path) && TEST_FILE.test(path));
  const ignored = editableFiles.filter(listMatcher(settings.ignore));
  return [
    idle.map((entry) =>
      warning(
        `The \`editable\` entry ${quote(entry)} matches no file at \`base\`.`,
        whyNoMatch(entry, scorerSetup),
        at,
      ),
    ),
    tests.length > 0 &&
      warning(
        `Tests are editable (${some(tests)}), so an attempt could weaken them.`,
        `Exclude them with an entry such as \`!${tests[0]}\`.`,
        at,
      ),
    ignored.length > 0 &&
      error(
        `\`ignore\` covers editable files (${some(ignored)}), and those do affect the score.`,
        "Take them out of `ignore`, or exclude them from `editable` with a `!` entry.",
        at,
      ),
  ];
}

export const editable: Check = {
  id: "editable",
  judge({ plan, scorerSetup }) {
    const at = fieldPlace(plan, "editable");
    const invalid = invalidFields(plan, "editable", "ignore");
    if (invalid.length > 0) return invalid;
    if (plan.settings.editable.length === 0) {
      return error(
        "`editable` is not filled in.",
        "In the front matter, list what an attempt may change, as in `editable: src/`.",
        at,
      );
    }
    const outside = plan.settings.editable.filter((entry) => leadsOutside(entry.replace(/^!/, "")));
    if (outside.length > 0) {
      const fix =
        "Write it relative to `repo`, with no leading `/` or `..`. If the code is elsewhere, point `repo:` there.";
      return outside.map((entry) => error(`The \`editable\` entry ${quote(entry)} leads outside \`repo\`.`, fix, at));
    }
    return scorerSetup ? matchFindings(scorerSetup, at) : WAITING;
  },
};
