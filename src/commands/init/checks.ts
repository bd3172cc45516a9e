import { asProse, withSection } from "../../plan/edit.js";
import { claimOf, comparisonOf } from "../../plan/verifiables.js";
import { likelyObjectives } from "../../scoring/addresses/likely-objectives.js";
import { showReading } from "../../scoring/addresses/table.js";
import { PASSED } from "../../scoring/run/score.js";
import { type Control, controlsFor, SCORER_PASSES } from "./controls.js";
import type { AskPage } from "./interview.js";

function checkLines(address: string, controls: readonly Control[]): string {
  return [
    `- [ ] \`${address} <<bar-op>> <<bar>>\` — the number to improve`,
    "  - fails-if:: the code recognises the scorer's inputs, or keeps a result from one run to the next",
    "  - discriminates:: true",
    ...controls.flatMap(({ check, shows, failsIf }) => [
      `- [ ] [outcome-neutral] \`${check}\` — ${shows}`,
      `  - fails-if:: ${asProse(failsIf)}`,
    ]),
  ].join("\n");
}

/** The person picks the number, and the others that must not get worse. */
export const askChecks: AskPage = async (interview, inspection, again) => {
  const { plan } = inspection.facts;
  if (!again && plan.verifiables.some(comparisonOf)) return;
  const all = likelyObjectives(await interview.readings(inspection)).filter(
    ({ address, reading }) => reading.role !== "aside" && address !== PASSED && /^[^\s<>=!≤⩽≥⩾≠`]+$/.test(address),
  );
  const objective = await interview.ask.select({
    message: "Which number should improve?",
    choices: all.map((value) => ({ value, label: `${value.address}  ${showReading(value.reading)}` })),
    initial: all.find(({ address }) => address === claimOf(plan)?.address),
  });
  const offered = controlsFor(objective, all);
  const { test, compare } = plan.settings;
  const picked =
    offered.length === 0
      ? []
      : await interview.ask.several({
          message: "Which other numbers must not get worse?",
          help: test && `Each attempt has to pass \`${test}\` in any case.`,
          choices: offered.map((value) => ({ value, label: `${value.check.split(" ")[0]} ${value.shows}` })),
          initial: offered.filter(({ usual }) => usual),
        });
  if (!compare)
    interview.ask.tell(
      `If the code's results must stay the same, set \`compare:\` and \`samples:\` in the plan, and each change is compared with today's code on thousands of inputs. \`${interview.file.formatCommand("scorer js --compare")}\` (or \`python\`) prints a driver to copy.`,
    );
  const controls = picked.length > 0 || test || compare ? picked : [SCORER_PASSES];
  await interview.write((text) => withSection(text, "Verifiables", checkLines(objective.address, controls)));
};
