import { error, type Findings, type Place, warning } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { quote, some } from "../../core/wording.js";
import { probeInputs } from "../../plan/digests.js";
import type { Plan } from "../../plan/plan.js";
import { type ProbeRecord, probeResults, WORSE } from "../../plan/probe-record.js";
import { baselineFresh } from "./baseline-fresh.js";
import type { Check, Facts } from "./check.js";
import { checkGrammar } from "./check-grammar.js";
import { control } from "./control.js";
import { controlsHold } from "./controls-hold.js";
import { objectiveBar } from "./objective-bar.js";
import { objectiveOp } from "./objective-op.js";
import { review } from "./review.js";

const WRITE_ONE = say`Give ${command("setup role cheat")} to a fresh reviewer, and try their script with ${command("probe <name> --command <script>")}.`;
const AGAIN = say`Run ${command("probe")}.`;

/** What has to hold before a cheat can be judged. */
export const PROBEABLE = [checkGrammar, control, objectiveOp, objectiveBar, baselineFresh, controlsHold];

export const probesPlace = ({ probes }: Plan): Place => probes?.fence ?? { line: probes?.section.heading.line };

/** What differs from when the probes were tried. */
export function staleProbes({ plan, patches = new Map() }: Facts): string[] {
  const record = plan.probes?.record;
  if (!record) return [];
  const now = probeInputs(plan);
  const tried = new Map(
    Object.entries(record.patches).flatMap(([name, { patch, isGone }]) => (isGone ? [] : [[name, patch]])),
  );
  const names = [...new Set([...tried.keys(), ...patches.keys()])];
  return [
    ...(now.baseline === record.inputs.baseline ? [] : ["the base or its scorer"]),
    ...(now.checks === record.inputs.checks ? [] : ["the checks"]),
    ...names.filter((name) => tried.get(name) !== patches.get(name)).map((name) => `${name}.patch`),
  ];
}

const undecidedIn = (record?: ProbeRecord) => probeResults(record).filter(({ outcome }) => outcome === "undecided");

/** Whether the record is fresh, says of every probe how it ended, and holds a cheat that ran. */
export function cheatsWereTried(facts: Facts): boolean {
  const record = facts.plan.probes?.record;
  const hasRun = ({ name, outcome }: { name: string; outcome: string }) =>
    name !== WORSE && !["not-tried", "frozen", "crash"].includes(outcome);
  return probeResults(record).some(hasRun) && staleProbes(facts).length === 0 && undecidedIn(record).length === 0;
}

function ownCheats(record: ProbeRecord, report: typeof error, at: Place): Findings {
  const own = Object.entries(record.patches).filter(([name]) => name !== WORSE);
  const isTried = ([, { outcome }]: (typeof own)[number]) => outcome !== "not-tried" && outcome !== "frozen";
  const untried = own
    .filter((cheat) => !isTried(cheat))
    .map(([name, { reason }]) =>
      warning(`${name}.patch was not scored. ${reason}`, "Make it again, or delete it.", at),
    );
  const tried = own.filter(isTried);
  if (tried.length === 0) return [...untried, report("No cheat of the plan's own has been tried.", WRITE_ONE, at)];
  if (tried.some(([, { outcome }]) => outcome !== "crash")) return untried;
  const message = `Every cheat of the plan's own merely crashed (${some(tried.map(([name]) => name))}), which proves nothing about the scorer.`;
  return [...untried, report(message, "Mend one so that it runs, and try it again under the same name.", at)];
}

export const probesTried: Check = {
  id: "probes-tried",
  needs: [...PROBEABLE, review],
  applies: cheatsWereTried,
  judge(facts) {
    const { plan, patches, demandsProbes } = facts;
    const { record, problem } = plan.probes ?? {};
    const [report, at] = [demandsProbes ? error : warning, probesPlace(plan)];
    if (problem)
      return error(
        `The record of the probes ${problem}.`,
        say`Run ${command("probe")}. It writes the record; nobody types it.`,
        at,
      );
    if (!record) return report("No cheat has been tried on the scorer.", patches?.size ? AGAIN : WRITE_ONE, at);
    const stale = staleProbes(facts);
    if (stale.length > 0)
      return report(`The probes are stale. Changed since they were tried: ${some(stale)}.`, AGAIN, at);
    const open = undecidedIn(record).map(({ name, reason }) =>
      report(`${quote(name)} could not be judged. ${reason}`, say`Mend that, then run ${command("probe")}.`, at),
    );
    return [...open, ownCheats(record, report, at)];
  },
};
