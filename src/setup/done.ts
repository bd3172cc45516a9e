import { spellCommands } from "../brief/commands.js";
import type { Step } from "../brief/gate.js";
import { stampState } from "../plan/meaning.js";
import { isError } from "../text/diagnostic.js";
import { count, paragraphs } from "../text/printable.js";
import { type Reply, type Result, respond } from "../text/result.js";
import { waitingVerdict } from "./inspect.js";
import { type BriefOptions, speller } from "./options.js";
import { findPlans, isOpen, noPlan, type PlanFile } from "./plan-file.js";
import { type Demands, type Proof, prove } from "./prove.js";
import { describeBase, describeObjective, stepTable } from "./summary.js";
import { wizardBrief } from "./wizard.js";

export interface DoneOptions extends BriefOptions, Demands {}

export interface DoneData {
  plans: { path: string; steps: Step[]; closed?: true }[];
  /** The stop conditions. */
  closing: string;
}

function verdictLine({ file, facts, diagnostics, next }: Proof): string {
  if (next || !facts) return `Not done: ${file.path} has ${count(diagnostics.filter(isError).length, "problem")}.`;
  const signed =
    stampState(facts.plan) === "current" ? "proven and signed" : "proven, and waits for the owner's signature";
  return `Passed: ${file.path} is ${signed}.\nToday: ${describeBase(facts.plan)}\nBar:   ${describeObjective(facts.plan)}`;
}

function skipped({ path }: PlanFile): DoneData["plans"][number] {
  const steps = waitingVerdict([]).steps.map((step) => ({ ...step, state: "not-applicable" as const }));
  return { path, steps, closed: true };
}

async function provePlans(options: DoneOptions): Promise<Reply<DoneData>> {
  const files = findPlans(options);
  if (files.length === 0) {
    const { diagnostics, next } = noPlan(options);
    return { data: { plans: [], closing: "" }, diagnostics, next };
  }
  const proofs: Proof[] = [];
  // One at a time: with `--live`, two scorers at once would disturb each other's timing.
  for (const file of files) if (options.plan !== undefined || isOpen(file)) proofs.push(await prove(file, options));
  const proofOf = (file: PlanFile) => proofs.find((proof) => proof.file === file);
  const failing = proofs.find((proof) => proof.next);
  const closing = spellCommands(wizardBrief().closing, (failing ?? proofs[0])?.file.spell ?? speller(options));
  const plans = files.map((file) => {
    const steps = proofOf(file)?.verdict.steps;
    return steps ? { path: file.path, steps } : skipped(file);
  });
  return {
    data: { plans, closing },
    diagnostics: proofs.flatMap((proof) => proof.diagnostics),
    next: failing?.next,
    before: paragraphs(
      ...plans.map(({ path, steps, closed }) =>
        closed ? `${path} is closed, and was skipped.` : `${path}\n${stepTable(wizardBrief(), steps)}`,
      ),
    ),
    after: paragraphs(...proofs.map(verdictLine), proofs.length > 0 && closing),
  };
}

/** Derives from the files on disk whether the set-up is finished. Only with `live` does it run anything of the user's. */
export function done(options: DoneOptions = {}): Promise<Result<DoneData>> {
  return respond("setup done", async () =>
    options.brief === undefined ? provePlans(options) : (await import("./own-brief/commands.js")).doneBrief(options),
  );
}
