import { posix } from "node:path";
import { error, type Findings, warning } from "../../core/diagnostic.js";
import { quote } from "../../core/wording.js";
import { entryMatcher, leadsOutside, listMatcher } from "../../formats/paths.js";
import { pathOf } from "../../git/repository.js";
import { fieldPlace, invalidFields } from "../../plan/places.js";
import { dependsFromTop, dependsMatcher } from "../../scoring/inputs/dependencies.js";
import type { ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { type Check, type Facts, WAITING } from "./check.js";

/** An entry that matches nothing is a slip, and would leave the check blind to what it was meant for. */
function entryFindings({ plan }: Facts, { repository, settings, paths, above }: ScorerSetup): Findings {
  const files = [...paths.map((path) => repository.prefix + path), ...above.map(pathOf)];
  return dependsFromTop(repository, settings).flatMap((entry, index) => {
    const typed = settings.depends?.[index] ?? "";
    const [name, at] = [`The \`depends\` entry ${quote(typed)}`, fieldPlace(plan, "depends")];
    if (typed.startsWith("!")) return [];
    if (leadsOutside(entry) || /^[/~]/.test(typed))
      return error(
        `${name} leads out of the git repository.`,
        "Write it relative to `repo`, as in `../lib/`. What git does not hold goes under `watch`.",
        at,
      );
    const fix =
      "Name committed files, relative to `repo`, as in `bench/` or `../lib/`. Untracked data goes under `share` or `watch`.";
    return files.some(entryMatcher(entry)) ? [] : error(`${name} matches no file at \`base\`.`, fix, at);
  });
}

export const depends: Check = {
  id: "depends",
  judge(facts) {
    const { plan, scorerSetup, usedByScorer = [] } = facts;
    if (!plan.settings.depends?.length) return invalidFields(plan, "depends");
    if (!scorerSetup) return WAITING;
    const canAffect = dependsMatcher(scorerSetup);
    const { repository, settings } = scorerSetup;
    const isListed = listMatcher(dependsFromTop(repository, settings));
    const missed = usedByScorer.find(({ path }) =>
      leadsOutside(path) ? !isListed(posix.join(repository.prefix, path)) : !canAffect(path),
    );
    const unlisted =
      missed &&
      warning(
        `${quote(missed.script)} uses ${quote(missed.path)}, which \`depends\` leaves out. A change there would go unnoticed.`,
        "Add it, or its folder, to `depends`.",
        fieldPlace(plan, "depends"),
      );
    return [entryFindings(facts, scorerSetup), unlisted];
  },
};
