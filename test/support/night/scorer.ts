import type { Condition } from "../../../src/plan/verifiables.ts";
import { brokenControls, describeBroken, forOneRun } from "../../../src/scoring/run/controls.ts";
import type { Failure, Measured } from "../../../src/scoring/run/validate.ts";
import type { Evaluator, PlanCommand, Scorer, Trouble } from "../../../src/search/ports.ts";

/** What a commit does when it is run. */
export interface Code {
  /** What the scorer prints. */
  prints: Record<string, number>;
  /** What the held-out scorer prints instead. */
  there?: Record<string, number>;
  /** How one of the plan's commands fails on it. */
  fails?: Partial<Record<PlanCommand, Failure>>;
  /** What the audit finds. */
  trick?: string;
  /** Makes it differ from code that does the same. */
  note?: number;
}

interface Run {
  command: PlanCommand;
  commit: string;
  code: Code;
}

/** The machine's hand in a run: a failure, or other numbers than the code would print. */
export type Interference = (run: Run) => Failure | Code["prints"] | undefined;

export const crash = (words: string): Failure => ({
  status: "rejected",
  reason: `The scorer exited with code 1 (${words}).`,
  cause: "scorer",
});
export const LOST: Failure = { status: "lost", reason: "The scorer lost its job.", cause: "crash" };

export interface Bench {
  commits: ReadonlyMap<string, Code>;
  conditions: readonly Condition[];
  hasHoldout: boolean;
  runs: Run[];
  interfere: Interference;
}

const isFailure = (answer: ReturnType<Interference>): answer is Failure => typeof answer?.status === "string";

function evaluatorOn(bench: Bench, trouble: Trouble): Evaluator {
  const codeOf = (commit: string) => bench.commits.get(commit) ?? { prints: {} };
  const measure = (command: PlanCommand, commit: string): Measured => {
    const code = codeOf(commit);
    bench.runs.push({ command, commit, code });
    const answer = bench.interfere({ command, commit, code }) ?? code.fails?.[command];
    if (isFailure(answer)) return answer;
    const readings = { ...code.prints, ...(command === "holdout" && code.there), ...answer };
    const [broken] = command === "test" ? [] : brokenControls(readings, forOneRun(bench.conditions));
    if (!broken) return { readings };
    return { status: "invalid", reason: `${describeBroken(readings, broken).replace("t", "T")}.`, cause: "control" };
  };
  const run = async (command: PlanCommand, commit: string) => {
    const measured = measure(command, commit);
    if ("status" in measured) trouble.failed.add(command);
    return measured;
  };
  return {
    test: (commit) => run("test", commit).then((tested) => ("status" in tested ? tested : undefined)),
    measure: (commit) => run("scorer", commit),
    measureHeldOut: bench.hasHoldout ? (commit) => run("holdout", commit) : undefined,
    async audit({ commit, accepted }) {
      const { trick } = codeOf(commit);
      return trick && !accepted.has(trick) ? { ran: [], tricks: [trick], reason: trick } : { ran: [] };
    },
    learnWrites: async () => () => false,
  };
}

/** A scorer that starts no process. Like the real one, it lends its evaluator to one caller at a time. */
export function fakeScorer(bench: Bench): Scorer {
  let queue: Promise<unknown> = Promise.resolve();
  return {
    lend(work) {
      const trouble: Trouble = { failed: new Set(), disturbed: false };
      const turn = queue.then(async () => ({ result: await work(evaluatorOn(bench, trouble)), ...trouble }));
      queue = turn.catch(() => {});
      return turn;
    },
    close: () => queue,
  };
}
