import { checkGrammar } from "../checks/check-grammar.js";
import { evaluator } from "../checks/evaluate.js";
import { objectiveBar } from "../checks/objective-bar.js";
import { objectiveOp } from "../checks/objective-op.js";
import { measured } from "../measure/measured.js";
import { runScorer } from "../measure/run-scorer.js";
import { toScore } from "../measure/score.js";
import { conditionsOf } from "../plan/verifiables.js";
import { cwdOf, type Options } from "../setup/options.js";
import { planOf } from "../setup/plan-file.js";
import { type ScoreData, scoreData } from "../setup/score.js";
import { withPlan } from "../setup/with-plan.js";
import { makeWorkFolder, removeFolder } from "../system/work-folder.js";
import { diagnose, error } from "../text/diagnostic.js";
import { fault } from "../text/fault.js";
import type { Result } from "../text/result.js";
import { engineNamed } from "./engines.js";

export interface ScoreHereOptions extends Options {
  /** The engine in whose form `text` is given. The default is `program`'s: `name: number`. */
  to?: string;
}

/** Scores the current folder as it is, and applies the plan's controls. It needs no git: the folder is another engine's. */
export function scoreHere(options: ScoreHereOptions = {}): Promise<Result<ScoreData>> {
  return withPlan("score", options, async (file) => {
    const engine = engineNamed(options.to ?? "program");
    const plan = planOf(file);
    const outcomeOf = evaluator({ plan, legends: [], environments: [], uncommitted: [] }, file.path);
    const { address } = plan.objective;
    if (
      !address ||
      !plan.settings.scorer ||
      [checkGrammar, objectiveOp, objectiveBar].some((check) => outcomeOf(check).state !== "proven")
    ) {
      throw fault(
        "plan",
        "`score --here` needs the plan's scorer, checks and objective.",
        "`holdshort setup done` says what is missing.",
      );
    }
    const scratch = await makeWorkFolder();
    const run = await runScorer(plan.settings, { cwd: cwdOf(options), scratch, signal: options.signal }).finally(() =>
      removeFolder(scratch),
    );
    const score = toScore(run);
    const result = measured(score, { record: plan.record, conditions: conditionsOf(plan.verifiables) });
    if ("readings" in result) return { data: scoreData(score), text: engine.print(result.readings, address) };
    const diagnostic = diagnose(result.status, error(result.reason, "Mend the code in this folder."));
    return { data: scoreData(score), diagnostics: [diagnostic], text: engine.refuse(result.reason) };
  });
}
