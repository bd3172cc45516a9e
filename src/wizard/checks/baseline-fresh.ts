import { error, type Findings, warning } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { some } from "../../core/wording.js";
import { fieldPlace } from "../../plan/places.js";
import type { Plan } from "../../plan/plan.js";
import type { BaselineRecord } from "../../plan/record.js";
import { staleInputs } from "../../scoring/inputs/scorer-setup.js";
import { baselineScored } from "./baseline-scored.js";
import { type Check, type Facts, WAITING } from "./check.js";
import { compare } from "./compare.js";
import { depends } from "./depends.js";
import { editable } from "./editable.js";
import { repo } from "./repo.js";
import { scorer } from "./scorer.js";
import { share } from "./share.js";

function describe(input: string, { changed, changedAbove, scorerSetup }: Facts, commit: string): string {
  if (input === "content")
    return changed?.length
      ? `the files at \`base\` (${some(changed)})`
      : `the files at \`base\` (measured at ${commit})`;
  if (input === "above")
    return `a lock file or a dependency outside \`repo\`${changedAbove?.length ? ` (${some(changedAbove)})` : ""}`;
  if (input === "sandbox") return "the field `sandbox` or `network`";
  if (input !== "scripts") return `the field \`${input}\``;
  const outside = (scorerSetup?.scripts ?? []).filter(({ content }) => content).map(({ path }) => path);
  return `a script outside \`repo\`${outside.length > 0 ? ` (${some(outside)})` : ""}`;
}

export function leftBehindWarning(plan: Plan, paths: readonly string[]): Findings {
  if (paths.length === 0) return [];
  const message = `The base is pinned, and HEAD has other editable or scorer files (${some(paths, 8)}). A search would improve the old code.`;
  const fix = say`If today's code is meant, move \`base\` and run ${command("baseline")}. If the plan is finished, ${command("close")} it.`;
  return warning(message, fix, fieldPlace(plan, "base"));
}

function staleness(facts: Facts, record: BaselineRecord, stale: readonly string[]): Findings {
  const commit = record.commit.slice(0, 12);
  // With another `ignore` or `depends`, the content differs for that reason alone.
  const causes = stale.filter(
    (input) => input !== "content" || !(stale.includes("ignore") || stale.includes("depends")) || facts.changed?.length,
  );
  const message = `The baseline is stale. Changed since it was measured: ${causes.map((input) => describe(input, facts, commit)).join("; ")}.`;
  const others = say` Or, if that is other work: list what can affect the score under \`depends\` and measure once more, pin \`base: ${commit}\`, or end a finished plan with ${command("close")}.`;
  const fix = say`Measure again with ${command("baseline")}.${causes.includes("content") ? others : ""}`;
  return error(message, fix, facts.plan.recordFence);
}

/** The record would not go stale when such a file changes. */
function uncounted({ record, recordFence }: Plan): Findings {
  const paths = record?.ran?.uncounted;
  return (
    paths &&
    error(
      `The scorer was seen to load ${some(paths)}, which \`ignore\` or \`depends\` leaves out. A change there would go unnoticed.`,
      say`Make those fields count it, then run ${command("baseline")}.`,
      recordFence,
    )
  );
}

export const baselineFresh: Check = {
  id: "baseline-fresh",
  needs: [repo, editable, scorer, share, depends, compare, baselineScored],
  judge(facts) {
    const { plan, inputs, uncommitted, leftBehind = [] } = facts;
    if (!plan.record || !inputs) return WAITING;
    const message = `Uncommitted changes (${some(uncommitted)}) are not part of the baseline, and no attempt will see them.`;
    const fix = say`If they should count, commit them and run ${command("baseline")}.`;
    const stale = staleInputs(inputs, plan.record);
    return [
      stale.length > 0 ? staleness(facts, plan.record, stale) : uncounted(plan),
      uncommitted.length > 0 && warning(message, fix, plan.recordFence),
      leftBehindWarning(plan, leftBehind),
    ];
  },
};
