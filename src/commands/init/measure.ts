import { Fault } from "../../core/fault.js";
import type { Result } from "../../core/result.js";
import { baselineFresh } from "../../wizard/checks/baseline-fresh.js";
import type { Facts } from "../../wizard/checks/check.js";
import { staleProbes } from "../../wizard/checks/probes-tried.js";
import { baseline } from "../baseline.js";
import { probe } from "../probe.js";
import type { Interview, PageTalk } from "./interview.js";

/** Shows what a command found. What it refuses is left to the checks, unless it recorded nothing for them to judge. */
function show({ ask }: Interview, result: Result<{ record: unknown }>): void {
  if (!result.data.record) throw new Fault(result.diagnostics);
  ask.tell(result.text.split("\n\n")[0] ?? "");
}

export const measure: PageTalk = async (interview, { outcomeOf }, again) => {
  if (again || outcomeOf(baselineFresh).state !== "proven") show(interview, await interview.run(baseline));
};

export const needsProbing = (facts: Facts): boolean => !facts.plan.probes?.record || staleProbes(facts).length > 0;

export const tryProbes: PageTalk = async (interview, { facts }, again) => {
  if (again || needsProbing(facts)) show(interview, await interview.run(probe));
};
