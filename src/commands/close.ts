import { fault } from "../core/fault.js";
import { command, say } from "../core/message.js";
import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";
import { showNumber } from "../formats/number.js";
import { closingDigest, isClosed, stampState } from "../plan/digests.js";
import { withFields } from "../plan/edit.js";
import { type Guard, showGuard } from "../plan/settings.js";
import { requireHistory } from "../search/ledger/ledger-file.js";
import { type PlanFile, planOf } from "../wizard/plan-file.js";
import { requireWritable, updatePlan } from "../wizard/update-plan.js";
import { type Consent, obtainConsent } from "./shared/consent.js";
import { scoreAgainstGuard } from "./shared/guard.js";
import { withPlan } from "./shared/with-plan.js";

export interface CloseOptions extends Options, Consent {
  /** Have `done --live` fail from now on if the score falls back from the winner's. */
  guard?: boolean;
}

export interface CloseData {
  path: string;
  guard?: Guard;
}

/** The night's result as a guard. It has to be on the branch, or the guard would fail from the start. */
async function guardOf(file: PlanFile, options: Options): Promise<Guard> {
  const { best, finals, isNoisy } = requireHistory(file);
  if (!best || !finals.get(best.n)?.confirmed)
    throw fault(
      "guard",
      "The search has no confirmed gain, so there is none to keep.",
      "Close the plan without `--guard`.",
    );
  const guard = {
    score: isNoisy ? Number(showNumber(best.score, 5)) : best.score,
    commit: best.commit,
    noisy: isNoisy,
  };
  const verdict = await scoreAgainstGuard(file, guard, options);
  if ("holds" in verdict && verdict.holds) return guard;
  throw fault(
    "guard",
    "holds" in verdict ? `HEAD does not have the gain yet: ${verdict.figures}.` : verdict.unscored,
    say`Merge the winner first: ${command(`promote ${best.n}`)} makes its branch.`,
  );
}

/** Ends a plan, so that `done` skips it. */
export function close(options: CloseOptions = {}): Promise<Result<CloseData>> {
  return withPlan<CloseData>("close", options, async (file) => {
    const plan = planOf(file);
    requireWritable(file);
    // Otherwise an agent could turn a red check green by closing what the owner never saw.
    const isSigned = stampState(plan) === "current";
    const refusal =
      !isSigned &&
      !isClosed(plan) &&
      (await obtainConsent(options, {
        check: "approval",
        preview: `${file.path} is not signed as it stands. Once it is closed, \`setup done\` no longer checks it.`,
        question: "Close it all the same?",
        who: "The owner closes it",
      }));
    if (refusal) return refusal;
    const guard = options.guard ? await guardOf(file, options) : undefined;
    const fields = {
      closed: "true",
      ...(!isSigned && { closed_hash: closingDigest(plan) }),
      ...(guard && { guard: showGuard(guard) }),
    };
    await updatePlan(file, (text) => withFields(text, fields));
    const kept =
      guard &&
      ` \`setup done --live\` fails if ${plan.objective.address} falls back from ${guard.noisy ? "the winner's by more than the noise" : guard.score}.`;
    return {
      data: { path: file.path, guard },
      text: `Closed ${file.path}. Commit it, and \`setup done\` skips its pages.${kept ?? ""}`,
    };
  });
}
