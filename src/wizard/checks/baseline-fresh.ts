import { error, type Finding, warning } from "../../core/diagnostic.js";
import { sameDigest } from "../../core/digest.js";
import { command, say } from "../../core/message.js";
import { some } from "../../core/wording.js";
import { baselineScored } from "./baseline-scored.js";
import { type Check, type Facts, WAITING } from "./check.js";
import { editable } from "./editable.js";
import { repo } from "./repo.js";
import { scorer } from "./scorer.js";
import { share } from "./share.js";

function describe(input: string, { changed, scorerSetup }: Facts, commit: string): string {
  if (input === "content")
    return changed?.length
      ? `the files at \`base\` (${some(changed)})`
      : `the files at \`base\` (measured at ${commit})`;
  if (input === "sandbox") return "the field `sandbox` or `network`";
  if (input !== "scripts") return `the field \`${input}\``;
  const outside = (scorerSetup?.scripts ?? []).filter(({ content }) => content).map(({ path }) => path);
  return `a script outside \`repo\`${outside.length > 0 ? ` (${some(outside)})` : ""}`;
}

export const baselineFresh: Check = {
  id: "baseline-fresh",
  needs: [repo, editable, scorer, share, baselineScored],
  judge(facts) {
    const { plan, inputs, uncommitted } = facts;
    const { record, recordFence } = plan;
    if (!record || !inputs) return WAITING;
    const findings: Finding[] = [];
    const stale = Object.keys({ ...record.inputs, ...inputs }).filter(
      (input) => !sameDigest(inputs[input], record.inputs[input]),
    );
    if (stale.length > 0) {
      const commit = record.commit.slice(0, 12);
      // With another `ignore`, the content differs for that reason alone.
      const causes = stale.filter((input) => input !== "content" || !stale.includes("ignore") || facts.changed?.length);
      const message = `The baseline is stale. Changed since it was measured: ${causes.map((input) => describe(input, facts, commit)).join("; ")}.`;
      const others = ` Or, if that is other work: pin \`base: ${commit}\`, list those paths under \`ignore\` and measure once more, or set \`closed: true\` on a signed plan that is finished.`;
      findings.push(
        error(
          message,
          say`Measure again with ${command("baseline")}.${causes.includes("content") ? others : ""}`,
          recordFence,
        ),
      );
    }
    if (uncommitted.length > 0) {
      const fix = say`If they should count, commit them and run ${command("baseline")}.`;
      findings.push(
        warning(
          `Uncommitted changes (${some(uncommitted)}) are not part of the baseline, and no attempt will see them.`,
          fix,
          recordFence,
        ),
      );
    }
    return findings;
  },
};
