import { Fault } from "../../core/fault.js";
import type { Result } from "../../core/result.js";
import { meets, needsProbing } from "../../wizard/requirements.js";
import { baseline } from "../baseline.js";
import { probe } from "../probe.js";
import type { AskPage, Interview } from "./interview.js";

/** Shows what a command found. If it wrote a record, the checks report any fault in it. If not, this throws. */
function show({ ask }: Interview, result: Result<{ record: unknown }>): void {
  if (!result.data.record) throw new Fault(result.diagnostics);
  ask.tell(result.text.split("\n\n")[0] ?? "");
}

export const measure: AskPage = async (interview, inspection, again) => {
  if (again || !meets(inspection, "baseline")) show(interview, await interview.run(baseline));
};

export const tryProbes: AskPage = async (interview, inspection, again) => {
  if (again || needsProbing(inspection)) show(interview, await interview.run(probe));
};
