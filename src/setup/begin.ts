import { basename, dirname, join } from "node:path";
import { createFile, firstFree, isInside, isPresent } from "../system/files.js";
import { git } from "../system/git.js";
import { usageFault } from "../text/fault.js";
import { quote } from "../text/printable.js";
import { type Result, respond } from "../text/result.js";
import { inspect } from "./inspect.js";
import { type BriefOptions, cwdOf } from "./options.js";
import { findPlan, findPlans, namedPlan, readPlanFile } from "./plan-file.js";
import { type BeginData, serveBegin } from "./serve.js";
import { skeleton, wizardBrief } from "./wizard.js";

export interface BeginOptions extends BriefOptions {
  /** The plan's folder under `auto/`. */
  id?: string;
}

/** The plan to resume, or where to lay a new one. */
function choosePath(options: BeginOptions): string {
  const { id } = options;
  const named = namedPlan(options);
  if (named && id !== undefined) throw usageFault("An id and `--plan` both name a plan.", "Give one of the two.");
  if (id !== undefined && !/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,63}$/u.test(id)) {
    throw usageFault(
      `${quote(id)} cannot be a plan's id.`,
      "Use letters, digits, `-`, `_` and `.`, as in `faster-parse`.",
    );
  }
  const resumed = named ?? (id === undefined ? findPlan(options)?.absolute : undefined);
  if (resumed) return resumed;
  const cwd = cwdOf(options);
  const plans = findPlans(options);
  const root = plans.find((file) => isInside(cwd, join(file.root, "auto")))?.root ?? cwd;
  const pathOf = (name: string) => join(root, "auto", name, "plan.md");
  if (id !== undefined) return plans.find((file) => basename(dirname(file.absolute)) === id)?.absolute ?? pathOf(id);
  const folder = firstFree((n) => dirname(pathOf(`q${n}`)));
  return join(folder, "plan.md");
}

/** Resumes the open plan, or lays a skeleton, and serves the preamble and the current page. */
export function begin(options: BeginOptions = {}): Promise<Result<BeginData>> {
  return respond("setup begin", async () => {
    if (options.brief !== undefined) return (await import("./own-brief/commands.js")).beginBrief(options);
    const path = choosePath(options);
    // Without git nothing can follow, so that is found out before a file is left behind.
    if (!isPresent(path)) await git(cwdOf(options), ["--version"]);
    const laid = !isPresent(path) && createFile(path, skeleton());
    const file = findPlans(options).find(({ absolute }) => absolute === path) ?? readPlanFile(path, options, true);
    const { verdict } = await inspect(file);
    const news = laid ? `A new plan is at ${file.path}.` : `Resuming ${file.path}.`;
    return serveBegin({ brief: wizardBrief(), verdict, spell: file.spell, path: file.path }, news);
  });
}
