import { join } from "node:path";
import type { Facts } from "../checks/check.js";
import { contentMatcher, type Harness, inputsOf, loadHarness } from "../measure/harness.js";
import type { Plan } from "../plan/plan.js";
import { isFile, resolvePath } from "../system/files.js";
import { changedPaths, openRepository, uncommittedPaths } from "../system/repository.js";
import { globBase, leadsOutside } from "../text/paths.js";
import type { PlanFile } from "./plan-file.js";
import { legends } from "./wizard.js";

async function uncommittedOf({ repository, settings, scripts, isEditable }: Harness): Promise<string[]> {
  const named = scripts.filter(({ state }) => state === "committed").map(({ path }) => path);
  const editable = settings.editable.filter((entry) => !entry.startsWith("!")).map(globBase);
  const paths = await uncommittedPaths(
    repository.folder,
    [...editable, ...named].filter((path) => !leadsOutside(path)),
  );
  return paths
    .map((path) => path.slice(repository.prefix.length))
    .filter((path) => isEditable(path) || named.includes(path));
}

/** Reads what the checks need to know. It runs git, and nothing of the user's. */
export async function gatherFacts(file: PlanFile, plan: Plan): Promise<Facts> {
  const { settings, record } = plan;
  const folder = resolvePath(file.root, settings.repo);
  const environments = settings.share.filter((entry) => isFile(join(folder, entry, "pyvenv.cfg")));
  const facts: Facts = { plan, legends: legends(), environments, uncommitted: [] };
  if (plan.invalid.has("repo") || plan.invalid.has("base")) return facts;

  const repository = await openRepository(folder, settings.base);
  if ("problem" in repository) return { ...facts, repositoryProblem: repository };
  const harness = await loadHarness(repository, settings, file.absolute);
  if (!record) return { ...facts, harness };

  const uncommitted = uncommittedOf(harness);
  const inputs = inputsOf(harness);
  const changed =
    inputs.content === record.inputs.content ? [] : await changedPaths(folder, record.commit, repository.commit);
  return {
    ...facts,
    harness,
    inputs,
    changed: changed?.filter(contentMatcher(harness)),
    uncommitted: await uncommitted,
  };
}
