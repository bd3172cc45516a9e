import { join } from "node:path";
import type { Facts } from "../checks/check.js";
import { contentMatcher, type Harness, inputsOf, loadHarness } from "../measure/harness.js";
import { namedFiles } from "../measure/named-files.js";
import type { Plan } from "../plan/plan.js";
import type { Settings } from "../plan/settings.js";
import { isFile, resolvePath } from "../system/files.js";
import { changedPaths, openRepository, uncommittedPaths } from "../system/repository.js";
import { globBase, leadsOutside } from "../text/paths.js";
import type { PlanFile } from "./plan-file.js";
import { legends } from "./wizard.js";

/** Where an uncommitted change would matter. Known from the plan alone, so git can look while the tree is read. */
function watchedPaths({ editable, scorer = "" }: Settings): string[] {
  const folders = editable.filter((entry) => !entry.startsWith("!")).map(globBase);
  return [...folders, ...namedFiles(scorer, "/").map(({ path }) => path)].filter((path) => !leadsOutside(path));
}

function thatMatter(paths: readonly string[], { repository, scripts, isEditable }: Harness): string[] {
  const isScript = (path: string) => scripts.some((script) => script.state === "committed" && script.path === path);
  return paths.map((path) => path.slice(repository.prefix.length)).filter((path) => isEditable(path) || isScript(path));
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
  const loading = loadHarness(repository, settings, file.absolute);
  if (!record) return { ...facts, harness: await loading };

  const uncommitted = uncommittedPaths(repository.folder, watchedPaths(settings));
  const harness = await loading;
  const inputs = inputsOf(harness);
  const changed =
    inputs.content === record.inputs.content ? [] : await changedPaths(folder, record.commit, repository.commit);
  return {
    ...facts,
    harness,
    inputs,
    changed: changed?.filter(contentMatcher(harness)),
    uncommitted: thatMatter(await uncommitted, harness),
  };
}
