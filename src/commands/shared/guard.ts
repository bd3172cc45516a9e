import { basename, dirname } from "node:path";
import type { Proof } from "../../brief/guide.js";
import type { Caller } from "../../core/caller.js";
import { diagnoseAll, error, type Findings } from "../../core/diagnostic.js";
import { environmentFault } from "../../core/fault.js";
import { say, toned } from "../../core/message.js";
import { tryGit } from "../../git/git.js";
import { openRepository, type Repository } from "../../git/repository.js";
import { isGuardSealed } from "../../plan/digests.js";
import { wholeObjective } from "../../plan/objective.js";
import { fieldPlace, invalidFields } from "../../plan/places.js";
import type { Guard } from "../../plan/settings.js";
import { loadScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { type GuardVerdict, holdsGain } from "../../search/guard.js";
import { resolvePath } from "../../store/files.js";
import { type PlanFile, planOf } from "../../wizard/plan-file.js";

/**
 * The winner's commit may be missing: it is not pushed, and a squash merge drops it. The commit that added the guard
 * then stands in, since `close --guard` checked that it had the gain. A shallow clone cannot find that commit.
 */
async function referenceOf({ absolute }: PlanFile, { folder }: Repository, { commit }: Guard): Promise<Repository> {
  const winner = await openRepository(folder, commit);
  if (!("problem" in winner)) return winner;
  const { stdout } = await tryGit(dirname(absolute), [
    "log",
    "--format=%H",
    "--reverse",
    "--first-parent",
    `-S${commit}`,
    "--",
    // Searched in every folder, or a later move of the plan would look like the commit that added the guard.
    `:(top,glob)**/${basename(absolute)}`,
  ]);
  const [brought] = winner.problem === "shallow" ? [] : stdout.split("\n");
  const standIn = brought ? await openRepository(folder, brought) : winner;
  if (!("problem" in standIn)) return standIn;
  throw environmentFault(
    `The scorer is noisy, so the guard has to score the winner too, and ${commit.slice(0, 12)} is not in this clone.`,
    "In CI, clone the whole history (`fetch-depth: 0`, or `GIT_DEPTH: 0`).",
  );
}

/** Scores HEAD, or another commit, against the gain that a plan guards. */
export async function scoreAgainstGuard(
  file: PlanFile,
  guard: Guard,
  caller: Caller,
  at = "HEAD",
): Promise<GuardVerdict> {
  const plan = planOf(file);
  const { record, settings } = plan;
  const head = await openRepository(resolvePath(file.root, settings.repo), at);
  if ("problem" in head || !record || !wholeObjective(plan.objective))
    return { unscored: "The plan has lost its repository, its baseline or its objective." };
  const setupAt = (repository: Repository) => loadScorerSetup(repository, settings, file.absolute);
  const reference = guard.noisy ? await setupAt(await referenceOf(file, head, guard)) : undefined;
  if (reference?.editableFiles.length === 0)
    return {
      hasMoved: true,
      unscored:
        "The editable files have moved since the winner, so it cannot be scored beside HEAD. The owner can make HEAD the winner, with `close --guard --plan` and this plan.",
    };
  caller.onProgress?.(`Scoring ${at === "HEAD" ? at : "the base"} against the winner of ${file.path}.`);
  return holdsGain({ plan, record, scorerSetup: await setupAt(head) }, guard, reference, caller);
}

/** What `done --live` makes of a closed plan that has a guard. */
export async function judgeGuard(file: PlanFile, caller: Caller): Promise<Pick<Proof, "diagnostics" | "summary">> {
  const plan = planOf(file);
  const { guard } = plan.settings;
  const failing = (findings: Findings) => ({
    diagnostics: diagnoseAll("guard", findings, file.path),
    summary: say`${toned("bad", "Not kept:")} ${file.path} is closed, and its guard fails.`,
  });
  if (!guard) return failing(invalidFields(plan, "guard"));
  if (!isGuardSealed(plan, guard))
    return failing(
      error(
        "The guard is not as `close --guard` wrote it.",
        "Put the line back, as from git. If the gain no longer has to be kept, the owner deletes it.",
        fieldPlace(plan, "guard"),
      ),
    );
  const verdict = await scoreAgainstGuard(file, guard, caller);
  if ("holds" in verdict && verdict.holds)
    return {
      diagnostics: [],
      summary: say`${toned("good", "Kept:")} ${file.path} is closed, and its gain holds: ${verdict.figures}.`,
    };
  const message = "holds" in verdict ? `The gain is lost: ${verdict.figures}.` : verdict.unscored;
  const fix =
    "Mend the code and commit. If the change is meant, or the scorer now measures something else, the owner deletes this line.";
  return failing([error(message, fix, fieldPlace(plan, "guard"))]);
}
