import { diagnose, error } from "../../core/diagnostic.js";
import { fault } from "../../core/fault.js";
import { command, say } from "../../core/message.js";
import type { Options } from "../../core/options.js";
import type { Result } from "../../core/result.js";
import { type EngineName, engineNamed } from "../../engines/all.js";
import type { Plan } from "../../plan/plan.js";
import { conditionsOf } from "../../plan/verifiables.js";
import { runScorer, type ScorerCall } from "../../scoring/run/run-scorer.js";
import { comparable } from "../../scoring/run/score.js";
import { toScore, toTestRun } from "../../scoring/run/to-score.js";
import { failedTest, validateScore } from "../../scoring/run/validate.js";
import { cwdOf } from "../../store/files.js";
import { planOf } from "../../wizard/plan-file.js";
import { statesObjective } from "../../wizard/requirements.js";
import { makeWorkFolder, removeFolder } from "../../workspace/work-folder.js";
import { withPlan } from "../shared/with-plan.js";
import { type ScoreData, scoreData } from "./score.js";

export interface ScoreHereOptions extends Options {
  /** The engine in whose form `text` is given. The default is `program`'s: `name: number`. */
  to?: EngineName;
}

async function testAndScore({ settings, record, verifiables }: Plan, call: ScorerCall) {
  const built = settings.build ? toTestRun(await runScorer(settings, { ...call, command: settings.build })) : undefined;
  if (built?.failure) return { score: built, result: failedTest({ ...built, isBuild: true }) };
  const tested = settings.test ? toTestRun(await runScorer(settings, { ...call, test: true })) : undefined;
  if (tested?.failure) return { score: tested, result: failedTest(tested) };
  const score = toScore(await runScorer(settings, call));
  return { score, result: validateScore(score, { record, conditions: conditionsOf(verifiables) }) };
}

/** Scores the current folder as it is, and applies the plan's controls. It needs no git: the folder is another engine's. */
export function scoreHere(options: ScoreHereOptions = {}): Promise<Result<ScoreData>> {
  return withPlan("score", options, async (file) => {
    const engine = engineNamed(options.to ?? "program");
    const plan = planOf(file);
    const { address } = plan.objective;
    if (!address || !plan.settings.scorer || !statesObjective(file)) {
      throw fault(
        "plan",
        "`score --here` needs the plan's scorer, checks and objective.",
        say`${command("setup done")} says what is missing.`,
      );
    }
    if (conditionsOf(plan.verifiables).length < plan.verifiables.length)
      throw fault(
        "plan",
        "A limit is relative to the base, which has not been measured.",
        say`Run ${command("baseline")}.`,
      );
    const scratch = await makeWorkFolder();
    const call = { cwd: cwdOf(options), scratch, signal: options.signal };
    const { score, result } = await testAndScore(plan, call).finally(() => removeFolder(scratch));
    const data = scoreData(score);
    Object.assign(data.readings, comparable(score, plan.record?.samples ?? {}));
    if ("readings" in result) return { data, text: engine.print(result.readings, address) };
    const diagnostic = diagnose(result.status, error(result.reason, "Mend the code in this folder."));
    return { data, diagnostics: [diagnostic], text: engine.refuse(result.reason) };
  });
}
