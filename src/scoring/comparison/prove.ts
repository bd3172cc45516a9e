import { randomInt } from "node:crypto";
import { diagnose } from "../../core/diagnostic.js";
import { Fault, fault, Unreadable } from "../../core/fault.js";
import { quote } from "../../core/wording.js";
import type { Compared } from "../../plan/record.js";
import { emptyCode } from "../probes/emptied.js";
import type { ScoringWorkspace } from "../run/scoring-workspace.js";
import { Answers, batchOf, EFFORT } from "./answers.js";
import { Comparer } from "./comparer.js";
import { describeDifference } from "./describe.js";
import { type Difference, limitFor, mismatches, placeOfFailure, type Sides } from "./find-difference.js";
import { LostJob } from "./run-inputs.js";
import type { Batch, Run } from "./side.js";

const ONE_LINE = "Have it print exactly one line for each input, as JSON is, and send all else to stderr. Then commit.";
const MEND = "Mend it, and commit. It runs in a clone of only what is committed.";
const CATCH = "Have it catch an error, and print the error's type as that input's result. Then commit.";

const refuse = (message: string, fix: string) => fault("compare", message, fix);

/** The first difference, with no second look: the base has no excuse for one, and emptied code needs only one. */
async function anyDifference(sides: Sides, batches: readonly Batch[]): Promise<Difference | undefined> {
  for (const batch of batches) {
    const run = await sides.new(batch.inputs, limitFor(sides, batch.seconds));
    const at = mismatches(sides, batch, run)[0] ?? (run.failure ? (run.reached ?? 0) : -1);
    const input = batch.inputs[at];
    if (input) return { input, theirs: batch.outputs[at] ?? { text: "" }, mine: run.outputs[at] ?? run };
  }
  return undefined;
}

async function refuseFirstRun(comparer: Comparer, sides: Sides, batch: Batch, run: Run): Promise<never> {
  if (run.isMiscounted) throw refuse(`On the samples, the comparison ${run.failure}.`, ONE_LINE);
  const failsOnAll = comparer.form === "seeds" || (await sides.new([], limitFor(sides, 0))).failure;
  if (failsOnAll) throw refuse(`On the base, the comparison ${run.failure}.`, MEND);
  const { place = "" } = (await comparer.samples())[await placeOfFailure(sides, batch, run)] ?? {};
  throw refuse(
    `On the sample ${quote(place)}, the comparison ${run.failure}.`,
    comparer.form === "lines" ? CATCH : "Take that sample out, and commit.",
  );
}

async function prove(scoring: ScoringWorkspace): Promise<Compared> {
  const { repository, settings } = scoring.scorerSetup;
  const comparer = new Comparer(scoring);
  const { form } = comparer;
  if (form !== "seeds" && (await comparer.samples()).length === 0)
    throw refuse("The samples hold no input for the comparison.", "Put a few real ones there, and commit.");
  const seed = randomInt(2 ** 31);
  const [old, again] = [comparer.sideAt(repository.commit, seed), comparer.sideAt(repository.commit, seed)];
  const { inputs, run } = await comparer.runFirst(old, seed);
  const sides = { old, new: again, tolerance: settings.tolerance, startUp: run.seconds };
  if (run.failure) return refuseFirstRun(comparer, { ...sides, startUp: 1 }, { inputs, outputs: [], seconds: 0 }, run);

  if (run.complaint !== undefined && run.isCrash)
    throw refuse(`On the base, the comparison crashes on every sample${run.complaint}.`, MEND);

  const answers = new Answers(old, batchOf(inputs, run));
  await answers.gather(await comparer.sourceOf(seed, []), EFFORT[form]);
  if (answers.miscounted)
    throw refuse(`On variations of the samples, the comparison ${answers.miscounted.failure}.`, ONE_LINE);
  const outputs = answers.batches.flatMap((batch) => batch.outputs.flatMap((output) => output ?? []));
  if (outputs.length === 0) throw refuse("The comparison was killed on every input.", "Run it by hand to see why.");
  const unsteady = await anyDifference(sides, answers.batches);
  if (unsteady)
    throw refuse(
      `The comparison differs from itself on the same code. ${describeDifference(unsteady, form, ["one run", "the next"])}`,
      "Have it leave out times, addresses and chance, and sort what has no order. Then commit.",
    );
  const empty = () => emptyCode(scoring);
  if (!(await anyDifference({ ...sides, new: comparer.sideAt(repository.commit, seed, empty) }, answers.batches)))
    throw refuse(
      "With every editable file emptied, the comparison says the same. It does not seem to run that code.",
      "Have it load the editable files by a relative path, build them if need be, and print their results. Then commit.",
    );
  return {
    inputs: outputs.length,
    leftOut: inputs.length + answers.drawn - outputs.length,
    results: new Set(outputs.map(({ text, code }) => `${code} ${text}`)).size,
    seconds: Number(answers.batches.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(2)),
  };
}

/** Shows that the comparison answers its samples, agrees with itself, and needs the code. It throws where it does not. */
export function proveComparison(scoring: ScoringWorkspace): Promise<Compared> {
  scoring.options.onProgress?.(`Trying the comparison on the base: ${scoring.scorerSetup.settings.compare}`);
  return prove(scoring).catch((thrown) => {
    if (thrown instanceof LostJob)
      throw refuse(`The comparison ${thrown.message}.`, "Mend the launcher, then try again.");
    throw thrown instanceof Unreadable
      ? new Fault(thrown.findings.map((finding) => diagnose("compare", finding)))
      : thrown;
  });
}
