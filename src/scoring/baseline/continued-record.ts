import { sameDigest } from "../../core/digest.js";
import { meanOf } from "../../core/mean.js";
import { quote, some } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import { openRepository, pathOf } from "../../git/repository.js";
import { stampState } from "../../plan/digests.js";
import type { Plan } from "../../plan/plan.js";
import { type BaselineRecord, type SignedRecord, samplesOf } from "../../plan/record.js";
import { sealed } from "../../plan/sealed-block.js";
import { comparisonOf, heldOutAddress } from "../../plan/verifiables.js";
import { harnessFiles } from "../inputs/harness-digest.js";
import { loadScorerSetup, type ScorerSetup, staleInputs } from "../inputs/scorer-setup.js";
import { isInInterval, spreadOf } from "../stats/noise.js";
import type { Measurement } from "./measure.js";

/** How the scorer's files have changed. The old record's commit tells which, if this clone has it. */
async function harnessChange(
  old: BaselineRecord,
  { record: now, read }: Measurement,
  scorerSetup: ScorerSetup,
): Promise<string | undefined> {
  const isAsItWas = now.harness === old.harness && (!old.ran || old.ran.read === now.ran?.read);
  if (isAsItWas && old.ran && !staleInputs(now.inputs, old).includes("above")) return undefined;
  const { repository, settings, planFile } = scorerSetup;
  const changed = "the scorer's files, or data that they use, changed";
  const then = await openRepository(repository.folder, old.commit);
  if ("problem" in then) {
    const isSame = isAsItWas && (await harnessFiles(scorerSetup)).above.length === 0;
    return isSame ? undefined : changed;
  }
  const entriesOf = async (setup: ScorerSetup) =>
    new Set([
      ...Object.values(await harnessFiles(setup)).flat(),
      ...setup.tree.filter((entry) => read.has(pathOf(entry))),
    ]);
  const [was, is] = [await entriesOf(await loadScorerSetup(then, settings, planFile)), await entriesOf(scorerSetup)];
  const paths = new Set([...was, ...is].filter((entry) => !was.has(entry) || !is.has(entry)).map(pathOf));
  return paths.size > 0 ? `${changed} (${some([...paths])})` : undefined;
}

function signedPart({ verifiables }: Plan, old: BaselineRecord): SignedRecord {
  const addresses = verifiables.flatMap((verifiable) => comparisonOf(verifiable)?.address ?? []);
  const repeats = [...addresses, ...addresses.map(heldOutAddress)].flatMap((address) => {
    const values = samplesOf(old, address)?.values;
    return values ? [[address, values] as const] : [];
  });
  const { seal, inputs } = old.continues ?? old;
  return { seal, inputs, repeats: { ...Object.fromEntries(repeats), ...old.continues?.repeats } };
}

/** What a new measurement shows to be other than the signed one, if anything. */
async function differenceOf(
  old: BaselineRecord,
  { repeats }: SignedRecord,
  measured: Measurement,
  scorerSetup: ScorerSetup,
) {
  const now = measured.record;
  const [field] = staleInputs(now.inputs, old).filter((input) => input !== "content" && input !== "above");
  if (field) return field === "scripts" ? "a script outside `repo` changed" : `the field \`${field}\` changed`;
  const harness = await harnessChange(old, measured, scorerSetup);
  if (harness) return harness;
  if (old.ran && old.ran.judge !== now.ran?.judge) return "the scorer loads other code";
  const data = Object.keys(now.data).find((entry) => !sameDigest(now.data[entry], old.data[entry]));
  if (data) return `the data at ${quote(data)} changed`;
  if (old.emptied.passed !== now.emptied.passed) return "the emptied run ended otherwise";
  for (const [address, values] of Object.entries(repeats)) {
    const [was, is] = [spreadOf(values), meanOf(samplesOf(now, address)?.values ?? [])];
    if (!isInInterval(is, was)) return `${address} went from ${showNumber(was.mean, 5)} to ${showNumber(is, 5)}`;
  }
  return undefined;
}

/**
 * A new measurement of a signed plan. If the scorer, its data and the numbers are as they were, it takes the signed
 * record's place under the same signature. Otherwise `difference` says what changed.
 */
export async function continuing(
  plan: Plan,
  measured: Measurement,
  scorerSetup: ScorerSetup,
): Promise<{ record: BaselineRecord; difference?: string }> {
  const old = plan.record;
  if (!old || stampState(plan) === "absent") return { record: measured.record };
  const continues = signedPart(plan, old);
  const difference = await differenceOf(old, continues, measured, scorerSetup);
  const { seal: _, ...body } = measured.record;
  return difference ? { record: measured.record, difference } : { record: sealed({ ...body, continues }) };
}
