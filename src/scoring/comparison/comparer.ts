import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isFile } from "../../store/files.js";
import { changedFiles, patchBetween } from "../../workspace/snapshot.js";
import { isCode } from "../audit/code-text.js";
import { languageOf } from "../inputs/languages.js";
import { sampleFiles } from "../inputs/sample-files.js";
import type { ScoringWorkspace } from "../run/scoring-workspace.js";
import { Answers, batchOf, EFFORT } from "./answers.js";
import { describeDifference } from "./describe.js";
import { checkBatch, limitFor, type Sides, shrink } from "./find-difference.js";
import { type Form, formOf, type Input } from "./input.js";
import { type InputSource, seedsFrom, variationsOf } from "./inputs.js";
import { literalsIn } from "./literals.js";
import { LostJob, runInputs } from "./run-inputs.js";
import { readSamples, type Sample } from "./samples.js";
import type { Batch, Run, Side } from "./side.js";

const [MOST_SOURCES, SOURCE_CHARACTERS] = [20, 200_000];
/** With fewer than this share of the outputs settled, the old code is too unsteady to compare with. */
const LEAST_SETTLED = 0.9;

export interface ComparisonRequest {
  commit: string;
  /** The code whose results it has to give, and what to call that. */
  reference: { commit: string; name: string };
  seed: number;
  /** Inputs that have exposed other commits. */
  known: readonly Input[];
  /** How many times the usual number of inputs to try. With 0, only the reference is tried, and only on the samples. */
  effort: number;
  /** How many inputs its first comparison had time for. Slow code gets only `effort` times that. */
  earlier?: number;
}

export type Comparison =
  | { kind: "same"; inputs: number; areSeeds?: true }
  /** `isCrash`: it does not run at all, not even on a sample. */
  | { kind: "differs"; reason: string; input: Input; isCrash: boolean }
  | { kind: "unknown"; reason: string; isLost?: true };

/** Runs two versions of the code on the same inputs, through the plan's `compare` command. */
export class Comparer {
  readonly form: Form;
  #samples?: Sample[];
  /** The version that the workspace holds. It is not reset between its runs, so what it built is used again. */
  #entered?: unknown;
  /** The inputs of the last comparison that found no difference. */
  passed?: { commit: string; seed: number; batches: Batch[] };

  constructor(readonly scoring: ScoringWorkspace) {
    this.form = formOf(scoring.scorerSetup.settings);
  }

  /** A commit, or what `alter` makes of it, ready to be run. */
  sideAt(commit: string, seed: number, alter?: () => unknown): Side {
    const side: Side = async (inputs, seconds) => {
      if (this.#entered !== side) {
        await this.scoring.reset(commit);
        await alter?.();
        this.#entered = side;
      }
      return runInputs(this.scoring, inputs, { seconds, seed });
    };
    return side;
  }

  /** The samples as the base has them, so that no attempt has a say in them. */
  async samples(): Promise<Sample[]> {
    const { scoring } = this;
    if (this.#samples) return this.#samples;
    await scoring.reset();
    this.#entered = undefined;
    this.#samples = readSamples(scoring.workspace.folder, sampleFiles(scoring.scorerSetup), this.form);
    return this.#samples;
  }

  /** Runs a side on the inputs that it has to answer: the samples, or one seed. */
  async runFirst(side: Side, seed: number): Promise<{ inputs: Input[]; run: Run }> {
    const inputs = this.form === "seeds" ? [{ data: `${seed}` }] : (await this.samples()).map(({ input }) => input);
    const run = await side(inputs, this.scoring.scorerSetup.settings.attempt_minutes * 60);
    // A program may refuse a file, but a command that draws its own inputs has no reason to fail.
    const code = this.form === "seeds" && run.outputs[0]?.code;
    return { inputs, run: code ? { ...run, failure: `exited with code ${code}${run.complaint ?? ""}` } : run };
  }

  /** New inputs, with words from these files as the workspace has them now, and from the diff. */
  async sourceOf(seed: number, files: readonly string[], diff = ""): Promise<InputSource> {
    if (this.form === "seeds") return seedsFrom(seed);
    const { workspace, scorerSetup } = this.scoring;
    const code = scorerSetup.editableFiles.filter(isCode);
    const paths = [...new Set([...files, ...code])].slice(0, MOST_SOURCES).map((path) => join(workspace.folder, path));
    const source = paths.filter(isFile).map((path) => readFileSync(path, "utf8").slice(0, SOURCE_CHARACTERS));
    const literals = [
      source.join("\n"),
      diff.slice(0, SOURCE_CHARACTERS).replace(/^(diff|index|@@|---|\+\+\+) .*/gm, ""),
    ];
    const isJavaScript = code.length > 0 && code.every((path) => languageOf(path) === "node");
    const samples = (await this.samples()).map(({ input }) => input);
    return variationsOf(samples, seed, literals.map(literalsIn), isJavaScript);
  }

  async compare(request: ComparisonRequest): Promise<Comparison> {
    try {
      return await this.#compare(request);
    } catch (thrown) {
      if (!(thrown instanceof LostJob)) throw thrown;
      return { kind: "unknown", reason: `The comparison ${thrown.message}.`, isLost: true };
    }
  }

  async #compare({ commit, reference, seed, known, effort, earlier }: ComparisonRequest): Promise<Comparison> {
    const { form, scoring } = this;
    const old = this.sideAt(reference.commit, seed);
    const first = await this.runFirst(old, seed);
    if (first.run.failure)
      return { kind: "unknown", reason: `On ${reference.name}, the comparison ${first.run.failure}.` };
    if (effort === 0) return { kind: "same", inputs: 0 };

    const files = await changedFiles(scoring.workspace, reference.commit, commit);
    const source = await this.sourceOf(
      seed,
      files,
      await patchBetween(scoring.workspace.top, reference.commit, commit),
    );
    const answers = new Answers(old, batchOf(first.inputs, first.run));
    const { inputs, seconds } = EFFORT[form];
    const { tolerance } = scoring.scorerSetup.settings;
    const sides: Sides = { old, new: this.sideAt(commit, seed), tolerance, startUp: first.run.seconds };
    let [same, answered, checked] = [0, 0, 0];
    const checkNewBatches = async (): Promise<Comparison | undefined> => {
      for (const batch of answers.batches.slice(checked)) {
        const found = await checkBatch(sides, batch);
        if ("input" in found) {
          const isCrash =
            same === 0 && !first.run.isCrash && Boolean((await this.runFirst(sides.new, seed)).run.isCrash);
          const isShrunk = form !== "seeds" && found.after === undefined && !isCrash;
          const smallest = isShrunk ? await shrink(sides, found, source.shapeOf(found.input)) : found;
          const reason = describeDifference(smallest, form, [reference.name, "this"]);
          return { kind: "differs", reason, input: smallest.input, isCrash };
        }
        same += found.same;
        answered += batch.outputs.filter(Boolean).length;
        checked++;
      }
      return undefined;
    };

    await answers.addFirst(known, seconds);
    const early = await checkNewBatches();
    if (early) return early;
    // The workspace is reset for the old code, and what that then builds must not use up the time for inputs.
    await old(first.inputs.slice(0, 1), limitFor(sides, 0));
    const usual = Math.min(inputs, Math.max(earlier ?? inputs, inputs / 10));
    await answers.gather(source, { inputs: Math.ceil(usual * effort), seconds: seconds * effort });
    const late = await checkNewBatches();
    if (late) return late;
    if (same === 0 || same < LEAST_SETTLED * answered)
      return { kind: "unknown", reason: `In the comparison, ${reference.name} did not give the same results twice.` };
    this.passed = { commit, seed, batches: answers.batches };
    return { kind: "same", inputs: same, areSeeds: form === "seeds" || undefined };
  }
}
