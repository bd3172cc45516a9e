import type { Outcome } from "../brief/gate.js";
import type { JudgeNamed } from "../brief/own-guide.js";
import { toDiagnostic } from "../core/diagnostic.js";
import type { Options } from "../core/options.js";
import { findCheck } from "./checks/find-check.js";
import { type Inspection, inspect } from "./inspect.js";
import { findPlan, noPlan } from "./plan-file.js";

export const isPlanCheck = (id: string): boolean => findCheck(id) !== undefined;

/** For a brief that extends the wizard: judges a plan's check, by its id. The plan is read at the first call. */
export function planChecks(options: Options): JudgeNamed {
  let inspecting: Promise<Inspection | undefined> | undefined;
  return async (id) => {
    const isFirst = !inspecting;
    inspecting ??= Promise.resolve(findPlan(options)).then((file) => file && inspect(file));
    const inspection = await inspecting;
    const check = findCheck(id);
    // Why there is no plan to judge is said once.
    const unread = () => (isFirst ? (inspection?.verdict ?? noPlan(options)).diagnostics : []);
    const { state, diagnostics }: Outcome =
      check && inspection?.facts ? inspection.outcomeOf(check) : { state: "waiting", diagnostics: unread() };
    return { state, diagnostics: diagnostics.map((problem) => toDiagnostic(problem, inspection?.file.formatCommand)) };
  };
}
