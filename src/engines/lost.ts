import { quote, some } from "../core/wording.js";
import type { Plan } from "../plan/plan.js";
import { conditionsOf, showCondition } from "../plan/verifiables.js";

/** Settings that only Holdshort's own search acts on. */
const OWN_SETTINGS = ["budget_usd", "budget_tokens", "stall", "notify", "mcp"];

/** What no other engine can honour. */
export function lostEverywhere({ verifiables, settings, fields }: Plan): string[] {
  const conditions = conditionsOf(verifiables);
  const paired = conditions
    .filter(({ control, paired }) => control && paired)
    .map((condition) => `\`${showCondition(condition)}\``);
  const own = OWN_SETTINGS.filter((name) => fields.has(name));
  return [
    "the signature, the confirmation of noisy gains by fresh runs, and the watch on data",
    "the audit of each gain for tricks",
    paired.length > 0 &&
      `a fresh run of the base for ${some(paired)}: one run is held to that fixed number, so noise or another machine can fail it`,
    conditions.some(({ control, discriminates }) => !control && !discriminates) &&
      "the claim checks other than the objective, and `rule`",
    settings.compare && "the comparison of each change's results with the base's",
    settings.holdout && "the held-out score",
    settings.sandbox === "on" && "the sandbox",
    (settings.skeptics > 0 || settings.parallel > 1) && "`skeptics` and `parallel`",
    own.length > 0 && some(own.map(quote)),
  ].flatMap((item) => item || []);
}

export const describeLost = (lost: readonly string[]): string | undefined =>
  lost.length > 0 ? `Not carried over:\n${lost.map((item) => `- ${item}`).join("\n")}` : undefined;
