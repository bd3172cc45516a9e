import { fault } from "../../core/fault.js";
import { meanOf } from "../../core/mean.js";
import { quote } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import { withObjective } from "../../plan/edit.js";
import { samplesOf } from "../../plan/record.js";
import { writtenBar } from "../../plan/statements.js";
import { claimOf } from "../../plan/verifiables.js";
import { likelyObjectives } from "../../scoring/addresses/likely-objectives.js";
import { showReading } from "../../scoring/addresses/table.js";
import type { ReadableInspection } from "../../wizard/inspect.js";
import { meets } from "../../wizard/requirements.js";
import type { AskPage, Interview } from "./interview.js";
import { readBarAnswer } from "./read-bar.js";

/** The baseline's number if there is one, which spares a run. */
async function todayAt(interview: Interview, inspection: ReadableInspection, address: string) {
  const { record } = inspection.facts.plan;
  const samples = record && samplesOf(record, address);
  const readings = samples
    ? new Map([[address, { ...samples, value: meanOf(samples.values) }]])
    : await interview.readings(inspection);
  const today = likelyObjectives(readings).find((likely) => likely.address === address);
  if (today) return today;
  throw fault("check-grammar", `The scorer does not print ${quote(address)}.`, "Choose a number that it does print.");
}

export const askObjective: AskPage = async (interview, inspection, again) => {
  const { plan } = inspection.facts;
  const address = claimOf(plan)?.address;
  if (!address) return;
  const { reading, direction: likely } = await todayAt(interview, inspection, address);
  const moment = interview.moment("direction", {
    address,
    today: showReading({ ...reading, value: Number(showNumber(reading.value, 5)) }),
  });
  const isKnown = !again && plan.objective.address === address;
  const direction =
    (isKnown && meets(inspection, "direction") && plan.objective.direction) ||
    (await interview.ask.select({
      message: moment.question,
      help: moment.why,
      choices: (["min", "max"] as const).map((value) => ({ value, label: moment.consequences?.[value] ?? value })),
      initial: likely,
    }));
  // Written at once, so that Ctrl-C at the next question loses nothing.
  await interview.write((text) =>
    withObjective(text, { address, direction, bar: (isKnown && writtenBar(plan)) || "<<bar>>" }),
  );
  const read = (answer: string) => readBarAnswer(answer, direction, reading);
  const problemOf = (bar: ReturnType<typeof read>) => (typeof bar === "string" ? undefined : bar.problem);
  const bar = read(
    await interview.ask.text({
      message: moment.follow_up ?? "",
      help: moment.recommendation,
      initial: isKnown ? writtenBar(plan) : undefined,
      check: (answer) => problemOf(read(answer)),
    }),
  );
  if (typeof bar === "string") await interview.write((text) => withObjective(text, { address, direction, bar }));
};
