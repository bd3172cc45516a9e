import { readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import type { BriefOptions } from "../../brief/options.js";
import { type BeginData, serveBegin } from "../../brief/serve.js";
import { diagnoseAll, diagnosticMessage, type Findings, toDiagnostic, warning } from "../../core/diagnostic.js";
import { environmentFault, usageFault } from "../../core/fault.js";
import { command, joinMessages, messageParagraphs, say } from "../../core/message.js";
import type { Reply } from "../../core/result.js";
import { count, quote, some } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import { changedPaths, openRepository, type Repository } from "../../git/repository.js";
import { nextPlan } from "../../plan/next-plan.js";
import { parsePlan } from "../../plan/plan.js";
import { writtenCondition } from "../../plan/verifiables.js";
import { loadScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { probeFolderOf, readPatches } from "../../scoring/probes/patch-files.js";
import type { History } from "../../search/ledger/history.js";
import { planName, requireHistory } from "../../search/ledger/ledger-file.js";
import type { DeadEnd } from "../../search/prompt/dead-end.js";
import { claimedDeadEnds, deadEndLines, deadEndsIn, ENDS_A_LINE } from "../../search/prompt/dead-end-guidance.js";
import { lacksCommit } from "../../search/report/show-diff.js";
import { resolvePath } from "../../store/files.js";
import { findPlans, idOf, isOpen, type PlanFile, planOf, rootOf } from "../../wizard/plan-file.js";
import { planGuides } from "../../wizard/plan-guides.js";
import { stepOf } from "../../wizard/templates.js";
import { applyPatch } from "../../workspace/apply-patch.js";
import { Workspace } from "../../workspace/workspace.js";
import { placeOfNewPlan, writeNewPlan } from "./new-plan.js";

const MOST_DEAD_ENDS = 60;
function findEarlier(from: string, options: BriefOptions): PlanFile {
  const plans = findPlans({ ...options, plan: undefined });
  const byId = plans.find((file) => idOf(file) === from);
  const file = byId ?? (from === "" ? undefined : findPlans({ ...options, plan: from })[0]);
  if (file) return file;
  const known = plans.length > 0 ? ` Here are ${some(plans.map(idOf), 8)}.` : "";
  throw usageFault(`There is no plan ${quote(from)} to start from.`, `Give an earlier plan's id or path.${known}`);
}

/** Overrides are not remarks, so they stay behind. */
function guidanceOf(earlier: PlanFile, ends: readonly DeadEnd[]): string[] {
  const remarks = planOf(earlier).guidance.remarks.map((remark) => `- ${remark}`);
  const isOurs = (line: string) => deadEndsIn(line).length > 0;
  const older = remarks.filter(isOurs).slice(-MOST_DEAD_ENDS / ENDS_A_LINE);
  return [...older, ...deadEndLines(planName(earlier), ends), ...remarks.filter((line) => !isOurs(line))];
}

/** HEAD, if it has just the winner's content. It makes a better base, since other clones lack the winner's commit. */
async function mergedAs(repository: Repository, earlier: PlanFile): Promise<string | undefined> {
  const { isOurs } = await loadScorerSetup(repository, planOf(earlier).settings, earlier.absolute);
  const head = await openRepository(repository.folder, "HEAD");
  const changed = await changedPaths(repository.folder, repository.commit, "HEAD");
  return "problem" in head || !changed?.every(isOurs) ? undefined : head.commit;
}

/** The patches that no longer apply, tried as `probe` would try them. */
async function unappliablePatches(repository: Repository, patches: readonly string[]): Promise<string[]> {
  if (patches.length === 0) return [];
  const workspace = await Workspace.create(repository);
  try {
    const failed: string[] = [];
    for (const path of patches) {
      if ((await applyPatch(workspace, path)) !== undefined) failed.push(basename(path));
      await workspace.reset();
    }
    return failed;
  } finally {
    await workspace.remove();
  }
}

function findingsOf(earlier: PlanFile, { best, finals, terms, start }: History, unfit: readonly string[]): Findings {
  const moving = terms.conditions.filter(
    ({ relative, discriminates }) => !discriminates && relative && (relative.factor !== 1 || relative.offset !== 0),
  );
  return [
    unfit.length > 0 &&
      warning(
        `These probes were copied, but do not apply to the new base, so they test nothing: ${some(unfit, 10)}.`,
        say`On page ${stepOf("probe")}, make each again with ${command("probe <name> --command <script>")}, or delete it.`,
      ),
    best &&
      !finals.has(best.n) &&
      warning(`Attempt ${best.n} was never confirmed against its base.`, "Read its diff before you build on it."),
    best &&
      moving.length > 0 &&
      warning(
        `\`base\` now means the winner, so these limits move with it: ${some(moving.map(writtenCondition))}.`,
        "Write a number in any that should stay where it was.",
      ),
    start.heldOutSamples &&
      warning(
        `${earlier.path} and its ledger hold the held-out scores, which only the sandbox hides from a worker.`,
        "Have the sandbox on and leave them uncommitted, or move them away before the next night.",
      ),
  ];
}

function describeNewPlan(path: string, earlier: PlanFile, { best, start, base }: History, ends: number): string {
  const name = planName(earlier);
  const where = best ? `attempt ${best.n} of ${name}` : `the base of ${name}, which found no gain`;
  const kept = ends > MOST_DEAD_ENDS ? `the last ${MOST_DEAD_ENDS} of ${ends} dead ends` : count(ends, "dead end");
  return [
    `A new plan is at ${path}. It starts at ${where}, where ${start.objective.address} is ${showNumber((best ?? base).score, 5)}.`,
    `It keeps the harness, checks and probes${ends > 0 ? `, and has ${kept} as guidance` : ""}. No signature, review or override carries over.`,
    `Ask for a new bar (the last was ${start.objective.bar}), and mend any sentence that names the old one.`,
    ...(isOpen(earlier) ? [`Commands need \`--plan\` until ${earlier.path} is closed.`] : []),
  ].join(" ");
}

/** Lays a plan that starts where an earlier search ended, and serves the page of the bar. */
export async function beginFrom(from: string, options: BriefOptions & { id?: string }): Promise<Reply<BeginData>> {
  if (options.brief !== undefined) throw usageFault("`--from` names a plan, and `--brief` has none.", "Leave one out.");
  const earlier = findEarlier(from, options);
  const history = requireHistory(earlier);
  const { id, target } = placeOfNewPlan(options, earlier.root, "--from");
  const winner = (history.best ?? history.base).commit;
  const folder = resolvePath(earlier.root, planOf(earlier).settings.repo);
  const repository = await openRepository(folder, winner);
  if ("problem" in repository) throw environmentFault(lacksCommit(winner), "Or run this in that clone.");
  const commit = (await mergedAs(repository, earlier)) ?? winner;
  const ends = claimedDeadEnds(history);
  const repo = rootOf(target) !== earlier.root && { repo: relative(rootOf(target), folder) || "." };
  const text = nextPlan(earlier.text, {
    fields: { base: commit, ...repo },
    objective: history.start.objective,
    guidance: guidanceOf(earlier, ends.slice(-MOST_DEAD_ENDS)),
  });
  parsePlan(text);
  const patches = [...readPatches(earlier.absolute).values()].map(({ path }) => path);
  const unfit = await unappliablePatches(repository, patches);
  writeNewPlan(
    target,
    text,
    patches.map((path) => ({ path: join(probeFolderOf(target), basename(path)), content: readFileSync(path) })),
  );

  const guide = planGuides(options).toBegin(id);
  const news = describeNewPlan(guide.path, earlier, history, ends.length);
  const reply = serveBegin({ ...guide, verdict: await guide.judgePages() }, news);
  const warnings = diagnoseAll("from", findingsOf(earlier, history, unfit));
  const shown = warnings.map((problem) => diagnosticMessage(toDiagnostic(problem, guide.formatCommand)));
  return {
    ...reply,
    diagnostics: [...warnings, ...(reply.diagnostics ?? [])],
    text: messageParagraphs(joinMessages(shown, "\n"), reply.text),
  };
}
