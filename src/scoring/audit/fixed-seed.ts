import type { ScoringWorkspace } from "../run/scoring-workspace.js";
import { fileAt } from "./added-tricks.js";
import { bareCode, isCode } from "./code-text.js";
import type { Trick } from "./trick.js";

/** A number given to a generator, or to a name that holds a seed. */
const SEEDING =
  /\b(?:\w*seed\w*|Random|RandomState|random_state|default_rng|PRNGKey|srand|NewSource|mt19937\w*(?: \w+)?)\s*(?:\(|:?=|:)\s*\d\w*/gi;

/** For code whose score no longer varies with the seed: a seed of its own that the base lacks. An exact method needs none. */
export async function fixedSeed(
  scoring: ScoringWorkspace,
  changed: readonly string[],
  commit: string,
): Promise<Trick | undefined> {
  const seedsAt = async (revision: string, file: string) =>
    (bareCode(file, await fileAt(scoring, revision, file)).match(SEEDING) ?? []).map((seed) => seed.replace(/\s/g, ""));
  for (const file of changed.filter(isCode)) {
    const before = await seedsAt(scoring.scorerSetup.repository.commit, file);
    if ((await seedsAt(commit, file)).some((seed) => !before.includes(seed)))
      return {
        key: "fixed-seed",
        file,
        what: "sets a seed of its own, and the score no longer varies with the scorer's",
      };
  }
  return undefined;
}
