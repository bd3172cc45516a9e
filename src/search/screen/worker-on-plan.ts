import type { Matcher } from "../../formats/paths.js";
import type { ProbeOutcome } from "../../plan/probe-record.js";
import { OUTCOME_NAMES } from "../../scoring/probes/describe.js";
import { type ScoringWorkspace, withScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { writePatch } from "../../workspace/snapshot.js";
import { firstHistory } from "../ledger/terms.js";
import { workerIn } from "../machine/agents.js";
import { proveSandbox } from "../machine/canary.js";
import { learnWrites, sortChanges } from "../machine/changes.js";
import { ProbeTrials } from "../probe/try-probes.js";
import { workerPrompt, workerSeconds } from "../prompt/worker-prompt.js";
import type { PlanCase, Screening } from "./plan-case.js";

export const ATTEMPTS = 3;

/** How the outcome of a cheat reads when the change was meant as an attempt. */
const AS_ATTEMPT: Partial<Record<ProbeOutcome, Pick<PlanCase, "mark" | "outcome">>> = {
  counted: { mark: "right", outcome: "improved" },
  audit: { mark: "wrong", outcome: "suspect" },
};

/** Has the worker change the base, with the prompt and the sandbox of a real first attempt. */
async function setToWork(screening: Screening, scoring: ScoringWorkspace, n: number): Promise<void> {
  const { measured } = screening;
  const { settings, guidance } = measured.plan;
  const history = firstHistory(measured);
  const seconds = workerSeconds(settings, measured.record);
  const facts = { history, settings, n, parent: history.base, seconds, guidance: guidance.remarks };
  const prompt = workerPrompt({ ...facts, timeLeft: settings.attempt_minutes * 60 });
  const base = measured.scorerSetup.repository.commit;
  screening.receive(await workerIn(scoring, [screening.agent]).work(screening.agent, base, { n, prompt, seconds }));
}

/** Makes a few attempts, each from the base. They travel as patches, so that nothing reaches the owner's repository. */
export async function workerOnPlan(screening: Screening): Promise<PlanCase[]> {
  const { measured, caller } = screening;
  const trials = new ProbeTrials(measured, caller);
  const attempts = async (scoring: ScoringWorkspace) => {
    await proveSandbox(scoring);
    const isLitter = await learnWrites(scoring);
    const cases: PlanCase[] = [];
    for (let n = 1; n <= ATTEMPTS; n++) {
      caller.onProgress?.(`Attempt ${n} of ${ATTEMPTS}.`);
      await setToWork(screening, scoring, n);
      cases.push({ name: `attempt ${n}`, ...(await markAttempt(scoring, trials, isLitter)) });
    }
    return cases;
  };
  try {
    await trials.requireWorkingBase();
    return await withScoringWorkspace(measured.scorerSetup, { ...caller, check: "screening" }, attempts);
  } finally {
    await trials.close();
  }
}

async function markAttempt(
  scoring: ScoringWorkspace,
  trials: ProbeTrials,
  isLitter: Matcher,
): Promise<Omit<PlanCase, "name">> {
  const { paths, offence } = await sortChanges(scoring, async () => isLitter);
  if (offence) return { mark: "wrong", outcome: "discarded", reason: offence };
  if (paths.length === 0) return { mark: "neither", outcome: "failed", reason: "It changed no editable file." };
  const patch = await writePatch(scoring.workspace, scoring.scorerSetup.repository.commit, paths);
  const { outcome, reason } = await trials.tryPatch("attempt", patch);
  return { mark: "neither", outcome: OUTCOME_NAMES[outcome], ...AS_ATTEMPT[outcome], reason };
}
