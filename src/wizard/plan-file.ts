import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { diagnoseAll, error, type Problem } from "../core/diagnostic.js";
import { Fault, fault, tryReading, Unreadable, usageFault } from "../core/fault.js";
import { commandFormatter, commandWord, type FormatCommand } from "../core/format-command.js";
import type { Options } from "../core/options.js";
import { quote, some } from "../core/wording.js";
import { tryGit } from "../git/git.js";
import { trackedFiles } from "../git/repository.js";
import { isClosed, stampState } from "../plan/digests.js";
import { PLAN_BYTES, type Plan, parsePlan } from "../plan/plan.js";
import {
  ancestors,
  cwdOf,
  firstFree,
  gitTopOf,
  isDirectory,
  isInside,
  isPresent,
  namesIn,
  readText,
  relativePath,
} from "../store/files.js";

/** A plan on disk, as it was when it was read. */
export interface PlanFile {
  absolute: string;
  /** As it is shown: relative to the current folder. */
  path: string;
  /** The folder that `repo` is relative to. */
  root: string;
  text: string;
  /** Absent when it cannot be read. `problems` then says why. */
  plan?: Plan;
  problems: Problem[];
  formatCommand: FormatCommand;
}

export const rootOf = (file: string): string =>
  basename(dirname(dirname(file))) === "auto" ? resolve(file, "../../..") : dirname(file);

/** The name of the plan's folder. */
export const idOf = ({ absolute }: PlanFile): string => basename(dirname(absolute));

export function readPlanFile(absolute: string, options: Options, named = options.plan !== undefined): PlanFile {
  const path = relativePath(cwdOf(options), absolute) || ".";
  let text = "";
  const read = tryReading(() => {
    text = readText(absolute, PLAN_BYTES).text;
    return parsePlan(text);
  });
  const formatCommand = commandFormatter(options, named ? path : undefined);
  const file = { absolute, path, root: rootOf(absolute), text, formatCommand };
  if (read instanceof Unreadable) return { ...file, problems: diagnoseAll("plan", read.findings, path) };
  return { ...file, plan: read, problems: [] };
}

export const isOpen = ({ plan }: PlanFile): boolean => !plan || !isClosed(plan);

/** A plan with a signature is never a draft. Otherwise adding `draft` would hide an edit from `setup done`. */
export const isDraft = ({ plan }: PlanFile): boolean => plan?.settings.draft === true && stampState(plan) === "absent";

/** Other tools keep a `plan.md` too. One of ours is known by any field or section, however damaged the rest is. */
const mayBeOurs = (text: string): boolean =>
  !/^#/m.test(text) || /^\W*(editable|scorer|approved_hash|seal)\s*[:=]|^#+\W*(verifiables|null)\W*$|::/im.test(text);

function planPaths(cwd: string): string[] {
  const top = gitTopOf(cwd);
  const found: string[] = [];
  for (const folder of ancestors(cwd)) {
    found.push(
      ...namesIn(join(folder, "auto"))
        .map((id) => join(folder, "auto", id, "plan.md"))
        .filter(isPresent),
    );
    // Outside a repository nothing marks the top, so the nearest plans are the ones.
    if (folder === top || (!top && found.length > 0)) break;
  }
  return found;
}

/** The path that `--plan` names. A plan's folder stands for its plan. */
function namedPlan(options: Options): string | undefined {
  if (options.plan === undefined) return undefined;
  if (options.plan === "")
    throw usageFault("`--plan` is empty.", "Give the path of a plan, as in `--plan auto/q1/plan.md`.");
  const path = resolve(cwdOf(options), options.plan);
  const file = isDirectory(path) ? join(path, "plan.md") : path;
  // Git gives real paths. Links below the root stay, since `auto/` may be kept elsewhere.
  const root = ancestors(rootOf(file)).find(isDirectory) ?? rootOf(file);
  return join(realpathSync(root), relative(root, file));
}

/** Every plan in sight, closed ones too; or the one that `--plan` names, if it is there. */
export function findPlans(options: Options): PlanFile[] {
  const named = namedPlan(options);
  if (named) return isPresent(named) ? [readPlanFile(named, options)] : [];
  const files = planPaths(cwdOf(options))
    .map((path) => readPlanFile(path, options))
    .filter(({ text }) => mayBeOurs(text));
  const isTheOne = (file: PlanFile) => files.every((other) => isOpen(other) === (other === file));
  return files.map((file) =>
    isTheOne(file) ? file : { ...file, formatCommand: commandFormatter(options, file.path) },
  );
}

/** The one plan that a command is about: the named one, else the only open one. */
export function findPlan(options: Options): PlanFile | undefined {
  const files = findPlans(options);
  const open = options.plan === undefined ? files.filter(isOpen) : files;
  if (open.length <= 1) return open[0];
  const paths = open.map(({ path }) => path);
  const fix = `Say which one, as in \`--plan ${commandWord(paths[0] ?? "")}\`.`;
  throw usageFault(`Several plans are open: ${some(paths, 8)}.`, fix);
}

export function noPlan(options: Options): Fault {
  const begin = commandFormatter(options, options.plan)("setup begin");
  const closed = options.plan === undefined ? findPlans(options).map(({ path }) => path) : [];
  const message =
    options.plan !== undefined
      ? `There is no plan at ${options.plan}.`
      : closed.length > 0
        ? `Every plan here is closed (${some(closed)}); \`--plan\` can still name one.`
        : "There is no plan: no `auto/*/plan.md` in this folder or above it.";
  return fault("plan", message, `Start one with \`${begin}\`.`, begin);
}

/** As `noPlan`, but it also offers the closed plans and those in the packages below. */
export async function noPlanToUse(options: Options): Promise<Fault> {
  const byId = findPlans({ ...options, plan: undefined }).filter((file) => idOf(file) === options.plan);
  const others = [...byId, ...(await findPlansBelow(options))].map(({ path }) => path);
  const [first] = others;
  if (!first) return noPlan(options);
  const none =
    options.plan === undefined ? "No plan is open in this folder or above it." : `There is no plan at ${options.plan}.`;
  const begin = commandFormatter(options, undefined)("setup begin");
  return fault(
    "plan",
    `${none} There is ${some(others)}.`,
    `Name one, as in \`--plan ${commandWord(first)}\`, or start a new one with \`${begin}\`.`,
    begin,
  );
}

/** The plan's content, for a command that cannot go on without it. */
export function planOf({ plan, problems }: PlanFile): Plan {
  if (!plan) throw new Fault(problems);
  return plan;
}

/** The plan to resume, or where to lay a new one. */
export function planToBegin(options: Options, id: string | undefined): string {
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
  if (id !== undefined) return plans.find((file) => idOf(file) === id)?.absolute ?? pathOf(id);
  const folder = firstFree((n) => dirname(pathOf(`q${n}`)));
  return join(folder, "plan.md");
}

/** The plan at a path. Printed commands get `--plan`, unless they would find this plan without it. */
export const planAt = (path: string, options: Options): PlanFile =>
  findPlans(options).find(({ absolute }) => absolute === path) ?? readPlanFile(path, options, true);

/** The plans in sight, and the committed ones in the packages below, whose printed commands get `--plan`. */
export async function findPlansBelow(options: Options): Promise<PlanFile[]> {
  const inSight = findPlans(options);
  if (options.plan !== undefined) return inSight;
  const cwd = cwdOf(options);
  const tracked = gitTopOf(cwd) ? await trackedFiles(cwd, "**/auto/*/plan.md") : [];
  const below: PlanFile[] = [];
  for (const [path, isSparse] of new Map(tracked.map(({ path, isSparse }) => [path, isSparse]))) {
    const absolute = join(cwd, path);
    const isHere = isPresent(absolute);
    if (!(isHere || isSparse) || inSight.some((file) => file.absolute === absolute)) continue;
    const file = readPlanFile(absolute, options, true);
    const text = isHere ? file.text : (await tryGit(cwd, ["cat-file", "blob", `:./${path}`])).stdout;
    const outside = error(
      "The plan is committed, but this sparse checkout leaves it out, so nothing of it can be proven.",
      `Add it, as with \`git sparse-checkout add ${commandWord(relativePath(cwd, file.root))}\`, or run this from a folder that is checked out whole.`,
    );
    if (mayBeOurs(text)) below.push(isHere ? file : { ...file, problems: diagnoseAll("plan", outside, file.path) });
  }
  return [...inSight, ...below];
}
