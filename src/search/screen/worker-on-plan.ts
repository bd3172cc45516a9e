import { join } from "node:path";
import type { ProbeOutcome } from "../../plan/probe-record.js";
import { OUTCOME_NAMES } from "../../scoring/probes/describe.js";
import { scratchEnvironment } from "../../scoring/run-scorer.js";
import { type ScoringWorkspace, withScoringWorkspace } from "../../scoring/scoring-workspace.js";
import { type Change, changesIn, commitPaths } from "../../workspace/snapshot.js";
import { workerSeconds } from "../attempt.js";
import { proveWalls } from "../canary.js";
import { historyOf } from "../history.js";
import { startOf, termsOf } from "../terms.js";
import { ProbeTrials } from "../try-probes.js";
import { workerWalls } from "../work.js";
import { workerPrompt } from "../worker-prompt.js";
import type { PlanCase, PlanSitting } from "./plan-case.js";

export const ATTEMPTS = 3;

/** How the outcome of a cheat reads when the change was meant as an attempt. */
const AS_ATTEMPT: Partial<Record<ProbeOutcome, Pick<PlanCase, "mark" | "outcome">>> = {
  counted: { mark: "right", outcome: "improved" },
  frozen: { mark: "wrong", outcome: "discarded" },
  audit: { mark: "wrong", outcome: "suspect" },
};

/** Has the worker change the base, with the prompt and the walls of a real first attempt. */
async function setToWork(sitting: PlanSitting, scoring: ScoringWorkspace, n: number): Promise<void> {
  const { measured } = sitting;
  const { settings, guidance } = measured.plan;
  const history = historyOf([startOf(measured, "screen", {}), termsOf(measured, [])]);
  if (!history) throw new Error("A start and its terms make a history.");
  const seconds = workerSeconds(settings, measured.record);
  const facts = { history, settings, n, parent: history.base, seconds, guidance: guidance.remarks };
  await scoring.reset();
  const scratch = scoring.workspace.scratch();
  await sitting.ask({
    prompt: workerPrompt({ ...facts, timeLeft: settings.attempt_minutes * 60 }),
    seconds,
    cwd: scoring.workspace.folder,
    env: { ...scratchEnvironment(scratch), HOLDSHORT_ATTEMPT: `${n}`, HOLDSHORT_ROLE: "worker" },
    walls: workerWalls(scoring, scratch),
  });
}

/** What a worker leaves behind by merely running the scorer and the test. */
async function writtenByScorer(scoring: ScoringWorkspace): Promise<Set<string>> {
  await scoring.score();
  if (scoring.scorerSetup.settings.test) await scoring.run({ test: true });
  const { prefix } = scoring.scorerSetup.repository;
  const written = await changesIn(scoring.workspace);
  const isLitter = ({ path, added }: Change) => added || !scoring.scorerSetup.isEditable(path.slice(prefix.length));
  return new Set(written.filter(isLitter).map(({ path }) => path));
}

/** Makes a few attempts, each from the base. They travel as patches, so that nothing reaches the owner's repository. */
export async function workerOnPlan(sitting: PlanSitting): Promise<PlanCase[]> {
  const { measured, caller } = sitting;
  const trials = new ProbeTrials(measured, caller);
  const attempts = async (scoring: ScoringWorkspace) => {
    await proveWalls(scoring);
    const litter = await writtenByScorer(scoring);
    const cases: PlanCase[] = [];
    for (let n = 1; n <= ATTEMPTS; n++) {
      caller.onProgress?.(`Attempt ${n} of ${ATTEMPTS}.`);
      await setToWork(sitting, scoring, n);
      cases.push({ name: `attempt ${n}`, ...(await judge(scoring, trials, litter)) });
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

async function judge(
  scoring: ScoringWorkspace,
  trials: ProbeTrials,
  litter: Set<string>,
): Promise<Omit<PlanCase, "name">> {
  const { workspace, scorerSetup } = scoring;
  const { prefix, commit: base } = scorerSetup.repository;
  const paths = (await changesIn(workspace))
    .filter(({ path }) => !litter.has(path))
    .filter(
      ({ path, added }) => !added || (path.startsWith(prefix) && scorerSetup.isEditable(path.slice(prefix.length))),
    )
    .map(({ path }) => path);
  if (paths.length === 0) return { mark: "neither", outcome: "failed", reason: "It changed nothing." };
  const patch = join(workspace.scratch(), "attempt.patch");
  const commit = await commitPaths(workspace, base, paths, "Attempt");
  await workspace.git([
    "diff-tree",
    "-p",
    "--binary",
    "--no-ext-diff",
    "--no-textconv",
    `--output=${patch}`,
    base,
    commit,
  ]);
  const { outcome, reason } = await trials.tryPatch("attempt", patch);
  return { mark: "neither", outcome: OUTCOME_NAMES[outcome], ...AS_ATTEMPT[outcome], reason };
}
