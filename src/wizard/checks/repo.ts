import { error, type Finding } from "../../core/diagnostic.js";
import { quote } from "../../core/wording.js";
import type { RepositoryProblem } from "../../git/repository.js";
import { fieldPlace, invalidFields } from "../../plan/places.js";
import type { Plan } from "../../plan/plan.js";
import type { Check } from "./check.js";

function explain(found: RepositoryProblem, plan: Plan): Finding {
  const [repo, base] = [quote(`repo: ${plan.settings.repo}`), quote(`base: ${plan.settings.base}`)];
  const [atRepo, atBase] = [fieldPlace(plan, "repo"), fieldPlace(plan, "base")];
  const pointIt = "Point `repo:` at the program's git repository, relative to the folder that holds `auto/`";
  const nor = found.headDiffers ? ", and HEAD does not hold the same files" : "";
  switch (found.problem) {
    case "no-folder":
      return error(`${repo} is not a folder.`, `${pointIt}.`, atRepo);
    case "no-repository":
      return error(`${repo} is not in a git repository.`, `${pointIt}; or run \`git init\` there and commit.`, atRepo);
    case "no-commit":
      return error(
        "The repository has no commit yet.",
        "Commit the program and its scorer: only commits are scored.",
        atBase,
      );
    case "no-base":
      return error(
        `${base} is not a commit of this repository${nor}.`,
        "Write `base: HEAD`, or a branch, tag or commit that `git log` can show.",
        atBase,
      );
    case "shallow": {
      const fix =
        "Fetch it with `git fetch --unshallow`. In CI, clone the whole history (`fetch-depth: 0`, or `GIT_DEPTH: 0`).";
      return { ...error(`${base} is not in this shallow clone${nor}.`, fix, atBase), check: "environment" };
    }
    case "refused":
      return {
        ...error(`git will not open the repository:\n${found.detail}`, "Mend what git reports.", atRepo),
        check: "environment",
      };
  }
}

export const repo: Check = {
  id: "repo",
  judge: ({ plan, repositoryProblem }) =>
    repositoryProblem ? [explain(repositoryProblem, plan)] : invalidFields(plan, "repo", "base"),
};
