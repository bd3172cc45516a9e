import { findPage } from "../brief/brief.js";
import type { Guide, GuideFinder, Handoff, Proof } from "../brief/guide.js";
import type { Caller } from "../core/caller.js";
import { isError } from "../core/diagnostic.js";
import type { Fault } from "../core/fault.js";
import { commandFormatter } from "../core/format-command.js";
import { type Message, say, toned } from "../core/message.js";
import type { Options } from "../core/options.js";
import { count } from "../core/wording.js";
import { git } from "../git/git.js";
import { stampState } from "../plan/digests.js";
import { samplesOf } from "../plan/record.js";
import { writtenBar } from "../plan/statements.js";
import { describeBase, describeObjective } from "../scoring/baseline/describe.js";
import { cwdOf, isPresent } from "../store/files.js";
import { createFile } from "../store/write.js";
import { baselineFresh } from "./checks/baseline-fresh.js";
import { gatherFacts } from "./facts.js";
import { inspectFacts, waitingVerdict } from "./inspect.js";
import { pageFacts } from "./page-facts.js";
import {
  findPlan,
  findPlans,
  findPlansBelow,
  isDraft,
  isOpen,
  noPlan,
  type PlanFile,
  planAt,
  planToBegin,
} from "./plan-file.js";
import { type PlanProof, type Proven, prove } from "./prove.js";
import { skeleton, wizardBrief } from "./templates.js";

function summaryOf({ file, proven, diagnostics, verdict }: PlanProof): Message {
  const problems = count(diagnostics.filter(isError).length, "problem");
  if (!proven) return say`${toned("bad", "Not done:")} ${file.path} has ${problems}.`;
  const { plan } = proven;
  const waits = plan.settings.draft ? "cannot be signed until `draft` is taken out" : "waits for the owner's signature";
  const overruled = verdict.steps.flatMap(({ step, state }) => (state === "overruled" ? `step ${step}` : []));
  const but = overruled.length > 0 ? ` but for what the owner overruled (${overruled.join(", ")})` : "";
  const signed = stampState(plan) === "current" ? `proven${but && `${but},`} and signed` : `proven${but}, and ${waits}`;
  const figures = `Today: ${describeBase(plan)}\nBar:   ${describeObjective(plan)}`;
  return say`${toned("good", "Passed:")} ${file.path} is ${signed}.\n${figures}`;
}

/** What the text of a passed proof tells the owner, as data. */
function handoffOf({ file, diagnostics }: PlanProof, { plan, record, objective, base }: Proven): Handoff {
  const { address, direction, bar } = objective;
  const unit = samplesOf(record, address)?.unit;
  const signed = stampState(plan) === "current";
  return {
    today: { address, score: base.mean, deviation: base.sd, repeats: base.n, ...(unit && { unit }) },
    bar: { score: bar, direction, written: writtenBar(plan) ?? `${bar}` },
    warnings: diagnostics.map(({ message }) => message),
    signed,
    owner: signed
      ? { action: "Start the search.", command: file.formatCommand("run") }
      : { action: "Read the plan, and sign it.", command: file.formatCommand("approve") },
  };
}

/** Scores HEAD against a closed plan's winner. That is the search's work, so the caller supplies it. */
export type JudgeGuard = (file: PlanFile, caller: Caller) => Promise<Pick<Proof, "diagnostics" | "summary">>;

const hasGuard = ({ plan }: PlanFile) => plan?.settings.guard !== undefined || plan?.invalid.has("guard");

/** Drafts and closed plans are skipped unless `--plan` names them. A closed plan with a guard is always skipped. */
function whySkipped(file: PlanFile, options: Options): Proof["skipped"] {
  const isNamed = options.plan !== undefined;
  if (!isOpen(file)) return isNamed && !hasGuard(file) ? undefined : "closed";
  return !isNamed && isDraft(file) ? "draft" : undefined;
}

/** The built-in wizard over one plan, which need not exist yet. */
function planGuide(found: PlanFile, options: Options, judgeGuard?: JudgeGuard): Guide {
  let file = found;
  return {
    brief: wizardBrief(),
    reminder: "Raise one thing a message. Only the owner signs, overrules or starts.",
    path: file.path,
    get formatCommand() {
      return file.formatCommand;
    },
    async laySkeleton() {
      const { absolute } = file;
      if (isPresent(absolute)) return `Resuming ${file.path}.`;
      // Fails now if git is missing, before any file is written.
      await git(cwdOf(options), ["--version"]);
      const isNew = createFile(absolute, skeleton());
      file = planAt(absolute, options);
      return isNew ? `A new plan is at ${file.path}.` : `Resuming ${file.path}.`;
    },
    async judgePages(page) {
      const { plan } = file;
      if (!plan) return waitingVerdict(file.problems);
      const checks = page === undefined ? undefined : findPage(wizardBrief(), page)?.spine.checks;
      const facts = await gatherFacts(file, plan, checks?.includes(baselineFresh.id) ?? true);
      // The last page ends in `setup done --probed`, so it is open until that would pass.
      const { verdict } = inspectFacts(file, { ...facts, demandsProbes: Boolean(plan.probes) });
      return { ...verdict, about: (pageId) => pageFacts(pageId, facts, file.path) };
    },
    async prove(demands) {
      const skipped = whySkipped(file, options);
      if (skipped) {
        const steps = waitingVerdict([]).steps.map((step) => ({ ...step, state: "not-applicable" as const }));
        const isGuarded = skipped === "closed" && demands.live && hasGuard(file);
        return { steps, skipped, diagnostics: [], next: null, ...(isGuarded && (await judgeGuard?.(file, demands))) };
      }
      const proof = await prove(file, demands);
      return {
        steps: proof.verdict.steps,
        diagnostics: proof.diagnostics,
        next: proof.next,
        summary: summaryOf(proof),
        handoff: proof.proven && handoffOf(proof, proof.proven),
      };
    },
  };
}

/** The pages can be read before there is a plan. Each then says that one is missing. */
function guideWithoutPlan({ diagnostics, next }: Fault, options: Options): Guide {
  const verdict = waitingVerdict(diagnostics);
  return {
    brief: wizardBrief(),
    path: "no plan yet",
    formatCommand: commandFormatter(options, options.plan),
    laySkeleton: async () => "",
    judgePages: async () => verdict,
    prove: async () => ({ steps: verdict.steps, diagnostics, next }),
  };
}

/** Finds the plans in sight, and gives the wizard over each. */
export const planGuides = (options: Options, judgeGuard?: JudgeGuard): GuideFinder => ({
  toBegin: (id) => planGuide(planAt(planToBegin(options, id), options), options),
  current() {
    const file = findPlan(options);
    if (file) return { guide: planGuide(file, options) };
    const missing = noPlan(options);
    return { guide: guideWithoutPlan(missing, options), missing };
  },
  async all(below) {
    const inSight = below ? [] : findPlans(options);
    // A draft is skipped, so it must not stand in for the plans below it.
    const isEnough = inSight.length > 0 && !(inSight.some(isDraft) && inSight.filter(isOpen).every(isDraft));
    const files = isEnough ? inSight : await findPlansBelow(options);
    const guides = files.map((file) => planGuide(file, options, judgeGuard));
    return { guides, missing: guides.length === 0 ? noPlan(options) : undefined };
  },
});
