import type { DefinedMoment } from "../../brief/moments.js";
import { type Slots, withSlots } from "../../brief/print-moment.js";
import { describeProblems } from "../../core/diagnostic.js";
import { digest } from "../../core/digest.js";
import { Fault } from "../../core/fault.js";
import type { Options } from "../../core/options.js";
import { inputsOf } from "../../scoring/inputs/scorer-setup.js";
import type { Score } from "../../scoring/run/score.js";
import type { ReadableInspection } from "../../wizard/inspect.js";
import { type PlanFile, planAt } from "../../wizard/plan-file.js";
import { wizardBrief } from "../../wizard/templates.js";
import { updatePlan } from "../../wizard/update-plan.js";
import { scoreBase } from "../score/score.js";
import type { Prompter, Question } from "./prompter.js";

/** Asks a person one page's questions. Answers that are already in the plan are kept, unless `again` is set. */
export type AskPage = (interview: Interview, inspection: ReadableInspection, again: boolean) => Promise<void>;

/** What the pages share. Its only state is the scorer's last output, so stopping loses nothing. */
export class Interview {
  #scored?: { inputs: string; readings: Score["readings"] };

  constructor(
    readonly ask: Prompter,
    readonly planPath: string,
    /** They lead every command to that plan. */
    readonly options: Options,
  ) {}

  get file(): PlanFile {
    return planAt(this.planPath, this.options);
  }

  write(change: (text: string) => string): Promise<void> {
    return updatePlan(this.file, change);
  }

  /** An owner moment of the brief, with its slots filled, and as a question to put. */
  moment(id: string, slots: Slots = {}): DefinedMoment & { asked: Question } {
    const defined = wizardBrief()
      .pages.flatMap(({ spine }) => spine.owner_moments ?? [])
      .find((moment): moment is DefinedMoment => typeof moment !== "string" && moment.id === id);
    if (!defined) throw new Error(`The wizard's brief has no moment ${id}.`);
    const moment = withSlots(defined, slots);
    return { ...moment, asked: { message: moment.question, help: [moment.why, moment.recommendation].join(" ") } };
  }

  /** The scorer's numbers on the base. It runs again only when the scorer or the base has changed. */
  async readings(inspection: ReadableInspection): Promise<Score["readings"]> {
    const inputs = digest(inspection.facts.scorerSetup && inputsOf(inspection.facts.scorerSetup));
    if (this.#scored?.inputs === inputs) return this.#scored.readings;
    const { score, diagnostics } = await this.ask.working((onProgress) =>
      scoreBase(inspection, { signal: this.options.signal, onProgress }),
    );
    if (score.failure) throw new Fault(diagnostics);
    for (const problem of diagnostics) this.ask.tell(describeProblems([problem], this.file.formatCommand));
    this.#scored = { inputs, readings: score.readings };
    return score.readings;
  }
}
