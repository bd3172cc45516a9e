import type { Condition } from "../../../src/plan/verifiables.ts";
import type { Comparison, ComparisonRequest } from "../../../src/scoring/comparison/comparer.ts";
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
  /** What it does with the inputs on which it is not as the base. Only a final comparison finds one named `rare`. */
  gives?: Record<string, string>;
  /** Its change applies only on top of that attempt's. */
  needs?: number;
  /** The commit that it was made on. */
  from?: string;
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

export const treeOf = ({ from: _, ...code }: Code): string => JSON.stringify(code);

export interface Bench {
  commits: Map<string, Code>;
  conditions: readonly Condition[];
  hasHoldout: boolean;
  hasComparison: boolean;
  comparisons: ComparisonRequest[];
  runs: Run[];
  interfere: Interference;
}

const isFailure = (answer: ReturnType<Interference>): answer is Failure => typeof answer?.status === "string";

function compareCode(
  { commit, reference, known, effort }: ComparisonRequest,
  codeOf: (commit: string) => Code,
): Comparison {
  const [mine = {}, theirs = {}] = [commit, reference.commit].map((side) => codeOf(side).gives);
  const isTried = (data: string) => data !== "rare" || effort > 1 || known.some((input) => input.data === data);
  const data = Object.keys({ ...mine, ...theirs }).find((input) => isTried(input) && mine[input] !== theirs[input]);
  if (!data) return { kind: "same", inputs: 5000 * effort };
  return { kind: "differs", input: { data }, isCrash: false, reason: `On ${data}, it is not as ${reference.name}.` };
}

/** The code that a commit's own change makes of other code. */
function replayed(code: Code, from: Code, onto: Code): Code {
  const moved = Object.entries(code.prints).map(([name, value]) => [
    name,
    (onto.prints[name] ?? 0) + value - (from.prints[name] ?? 0),
  ]);
  const own = Object.entries(code.gives ?? {}).filter(([input, result]) => from.gives?.[input] !== result);
  return { ...code, prints: Object.fromEntries(moved), gives: { ...onto.gives, ...Object.fromEntries(own) } };
}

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
  const compare = async (request: ComparisonRequest): Promise<Comparison> => {
    bench.comparisons.push(request);
    const { commit } = request.reference;
    const answer = bench.interfere({ command: "compare", commit, code: codeOf(commit) });
    if (!isFailure(answer)) return compareCode(request, codeOf);
    trouble.failed.add("compare");
    return { kind: "unknown", reason: answer.reason };
  };
  return {
    compare: bench.hasComparison ? compare : undefined,
    unreached: async () => undefined,
    async replay(made, { parent }) {
      const { needs, from = "" } = codeOf(made);
      if (needs && needs !== codeOf(parent).note) return "It does not apply cleanly.";
      const code = { ...replayed(codeOf(made), codeOf(from), codeOf(parent)), from: parent };
      const commit = `c${bench.commits.size}`;
      bench.commits.set(commit, code);
      return { commit, tree: treeOf(code) };
    },
    apply: async (commit) => ({ commit }),
    shed: async (commit) => commit,
    test: (commit) => run("test", commit).then((tested) => ("status" in tested ? tested : undefined)),
    measure: (commit) => run("scorer", commit),
    measureObserved: (commit) => run("scorer", commit),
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
