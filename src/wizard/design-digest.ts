import { designDigest } from "../plan/digests.js";
import { judgeDigest } from "../scoring/inputs/judge-digest.js";
import type { ReadableInspection } from "./inspect.js";
import { meets } from "./requirements.js";

/** What a review that is made now has to carry. Before the baseline, it goes by the code that the scorer names. */
export async function digestToReview(inspection: ReadableInspection): Promise<string> {
  const { plan, scorerSetup } = inspection.facts;
  if (!scorerSetup || meets(inspection, "baseline")) return designDigest(plan);
  return designDigest(plan, 3, await judgeDigest(scorerSetup, plan.record?.ran?.frozen ?? []));
}
