import { fault } from "../core/fault.js";
import { command, say } from "../core/message.js";
import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";
import { showNumber } from "../formats/number.js";
import { openRepository } from "../git/repository.js";
import { closingDigest, guardSeal, isClosed, stampState } from "../plan/digests.js";
import { withFields } from "../plan/edit.js";
import { type Guard, showGuard } from "../plan/settings.js";
import { requireHistory } from "../search/ledger/ledger-file.js";
import { resolvePath } from "../store/files.js";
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
  const { best, finals, isNoisy, base } = requireHistory(file);
  if (!best || !finals.get(best.n)?.confirmed)
    throw fault(
      "guard",
      "The search has no confirmed gain, so there is none to keep.",
      "Close the plan without `--guard`.",
    );
  const score = isNoisy ? Number(showNumber(best.score, 5)) : best.score;
  const guard = { score, commit: best.commit, noisy: isNoisy };
  const verdict = await scoreAgainstGuard(file, guard, options);
  if (!("holds" in verdict && verdict.holds))
    throw fault(
      "guard",
      "holds" in verdict ? `HEAD does not have the gain yet: ${verdict.figures}.` : verdict.unscored,
      say`Merge the winner first: ${command(`promote ${best.n}`)} makes its branch.`,
    );
  const onBase = isNoisy && (await scoreAgainstGuard(file, guard, options, base.commit));
  if (onBase && "holds" in onBase && onBase.holds)
    throw fault(
      "guard",
      "The scorer's noise hides the gain: even the base, which lacks it, would pass this guard.",
      "Try again on a quieter machine, or close the plan without `--guard`.",
    );
  return guard;
}

/** A guard whose winner can no longer be scored, with HEAD in its place. Only the owner can say that HEAD has the gain. */
async function movedGuard(file: PlanFile, options: CloseOptions): Promise<Guard | undefined> {
  const { guard, repo } = planOf(file).settings;
  const verdict = guard?.noisy && (await scoreAgainstGuard(file, guard, options));
  const head = await openRepository(resolvePath(file.root, repo), "HEAD");
  return verdict && "hasMoved" in verdict && "commit" in head ? { ...guard, commit: head.commit } : undefined;
}

/** Ends a plan, so that `done` skips it. */
export function close(options: CloseOptions = {}): Promise<Result<CloseData>> {
  return withPlan<CloseData>("close", options, async (file) => {
    const plan = planOf(file);
    requireWritable(file);
    // Otherwise an agent could turn a red check green by closing what the owner never saw.
    const isSigned = stampState(plan) === "current";
    const ask = (preview: string, question: string) =>
      obtainConsent(options, { check: "approval", preview, question, who: "The owner closes it" });
    const moved = options.guard ? await movedGuard(file, options) : undefined;
    const refusal = moved
      ? await ask("The editable files have moved since the winner.", "Guard what HEAD scores from now on?")
      : !isSigned &&
        !isClosed(plan) &&
        (await ask(
          `${file.path} is not signed as it stands. Once it is closed, \`setup done\` no longer checks it.`,
          "Close it all the same?",
        ));
    if (refusal) return refusal;
    const made = moved ?? (options.guard ? await guardOf(file, options) : undefined);
    const guard = made && { ...made, seal: guardSeal(plan, made) };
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
