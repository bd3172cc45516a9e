import type { Problem } from "../core/diagnostic.js";
import type { Options } from "../core/options.js";
import { type Result, replyToError, respond } from "../core/result.js";
import { columns } from "../core/table.js";
import { count } from "../core/wording.js";
import { showChange } from "../formats/number.js";
import { isClosed, stampState } from "../plan/digests.js";
import { readHistory } from "../search/ledger/ledger-file.js";
import { inspect } from "../wizard/inspect.js";
import { findPlansBelow, isDraft, noPlan, type PlanFile } from "../wizard/plan-file.js";

export interface ListedPlan {
  path: string;
  state: "unreadable" | "draft" | "open" | "proven" | "signed" | "closed";
  /** For an open plan: the page that it is at. */
  step?: number;
  /** Set for a closed plan whose gain `done --live` keeps. */
  guarded?: true;
  /** Absent until it has been run. `best` is the best score, if any attempt gained. */
  result?: { address: string; base: number; attempts: number; best?: number; confirmed: boolean; reachesBar: boolean };
}

async function stateOf(file: PlanFile): Promise<Pick<ListedPlan, "state" | "step" | "guarded">> {
  const { plan } = file;
  if (!plan) return { state: "unreadable" };
  if (isClosed(plan)) return { state: "closed", ...(plan.settings.guard && { guarded: true }) };
  if (isDraft(file)) return { state: "draft" };
  const { standing, current } = (await inspect(file)).verdict;
  if (standing !== "passed") return { state: "open", step: current.step };
  return { state: stampState(plan) === "current" ? "signed" : "proven" };
}

function resultOf(file: PlanFile): ListedPlan["result"] {
  const history = readHistory(file);
  if (!history) return undefined;
  const { start, base, attempts, best, finals } = history;
  const { confirmed = false, reachesBar = false } = (best && finals.get(best.n)) ?? {};
  return {
    address: start.objective.address,
    base: base.score,
    attempts: attempts.length,
    best: best?.score,
    confirmed,
    reachesBar,
  };
}

function describeResult({ result }: ListedPlan): string {
  if (!result) return "not run";
  const { address, base, attempts, best, confirmed, reachesBar } = result;
  if (best === undefined) return `no gain in ${count(attempts, "attempt")}`;
  const verdict = reachesBar ? "reaches the bar" : confirmed ? "short of the bar" : "not confirmed";
  return `${address} ${showChange(base, best, 5)} in ${count(attempts, "attempt")}, ${verdict}`;
}

/** Each plan in sight or in a package below, with its state and its result. It judges none: `done` does that. */
export function list(options: Options = {}): Promise<Result<{ plans: ListedPlan[] }>> {
  return respond("list", options, async () => {
    const plans: ListedPlan[] = [];
    const diagnostics: Problem[] = [];
    for (const file of await findPlansBelow(options)) {
      const plan: ListedPlan = { path: file.path, ...(await stateOf(file)) };
      plans.push(plan);
      try {
        plan.result = resultOf(file);
      } catch (thrown) {
        // One damaged ledger does not hide the other plans.
        diagnostics.push(
          ...(replyToError(thrown).diagnostics ?? []).map((problem) => ({ ...problem, severity: "warning" as const })),
        );
      }
    }
    if (plans.length === 0) {
      const missing = noPlan(options);
      return options.plan === undefined
        ? { data: { plans }, before: "There is no plan here.", next: missing.next }
        : replyToError(missing);
    }
    const stateText = ({ state, step, guarded }: ListedPlan) =>
      `${state}${step ? `, at step ${step}` : guarded ? ", guarded" : ""}`;
    return {
      data: { plans },
      diagnostics,
      before: columns(plans.map((plan) => [plan.path, stateText(plan), describeResult(plan)])),
    };
  });
}
