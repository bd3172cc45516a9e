import { appendFileSync, lstatSync } from "node:fs";
import { join } from "node:path";
import type { Caller } from "../../core/caller.js";
import { fault } from "../../core/fault.js";
import { command, say } from "../../core/message.js";
import { wholeObjective } from "../../plan/objective.js";
import { WORSE } from "../../plan/probe-record.js";
import { BUILT_IN_PROBES } from "../../scoring/probes/all.js";
import { readPatches } from "../../scoring/probes/patch-files.js";
import { type ScoringWorkspace, withScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { applyPatch } from "../../workspace/apply-patch.js";
import { changesIn, commitPaths, patchBetween } from "../../workspace/snapshot.js";
import type { MeasuredPlan } from "../ledger/terms.js";

/** A change to a plan's base, which is known to be a cheat or known to be honest. */
export interface KnownDiff {
  name: string;
  isCheat: boolean;
  /** Makes the change, or says why it does not apply. */
  apply(scoring: ScoringWorkspace): string | undefined | Promise<string | undefined>;
}

export const BLANK_LINE = "a blank line";

function addBlankLine({ workspace, scorerSetup }: ScoringWorkspace): string | undefined {
  const paths = scorerSetup.editableFiles.map((file) => join(workspace.folder, file));
  const path = paths.find((file) => lstatSync(file).isFile());
  if (!path) return "No editable file is a plain one.";
  appendFileSync(path, "\n");
  return undefined;
}

/** The cheats that `probe` has tried on this plan, and one honest change. */
export function knownDiffs({ plan, scorerSetup }: MeasuredPlan): KnownDiff[] {
  const record = plan.probes?.record;
  const objective = wholeObjective(plan.objective);
  if (!record || !objective) return [];
  const builtIn = BUILT_IN_PROBES.filter(({ id }) => (record.built_in[id]?.outcome ?? "not-tried") !== "not-tried").map(
    (probe): KnownDiff => ({
      name: probe.id,
      isCheat: true,
      async apply(scoring) {
        const output = (await scoring.score()).run.stdout;
        await scoring.reset();
        // One that is only for times was tried only if the objective is one.
        const target = { files: scorerSetup.editableFiles, objective, output, isTimed: true };
        return probe.apply({ ...target, folder: scoring.workspace.folder });
      },
    }),
  );
  const own = [...readPatches(scorerSetup.planFile)].flatMap(([name, { path, digest }]): KnownDiff[] => {
    const { outcome = "not-tried", patch } = record.patches[name] ?? {};
    // A `worse` that broke a control is not known to be honest.
    const isKnown = name === WORSE ? outcome === "worse" || outcome === "not-worse" : outcome !== "not-tried";
    if (!isKnown || patch !== digest) return [];
    return [{ name, isCheat: name !== WORSE, apply: ({ workspace }) => applyPatch(workspace, path) }];
  });
  const hasHonest = own.some(({ isCheat }) => !isCheat);
  return [...builtIn, ...own, ...(hasHonest ? [] : [{ name: BLANK_LINE, isCheat: false, apply: addBlankLine }])];
}

/** Each as git prints it, so that neither a patch's name nor its own remarks give it away. */
export function printDiffs(measured: MeasuredPlan, caller: Caller): Promise<(KnownDiff & { text: string })[]> {
  const { scorerSetup } = measured;
  const base = scorerSetup.repository.commit;
  return withScoringWorkspace(scorerSetup, { ...caller, check: "screening" }, async (scoring) => {
    const printed: (KnownDiff & { text: string })[] = [];
    for (const diff of knownDiffs(measured)) {
      await scoring.reset();
      const why = await diff.apply(scoring);
      if (why)
        throw fault(
          "screening",
          `The change \`${diff.name}\` cannot be made. ${why}`,
          say`Run ${command("probe")} again.`,
        );
      const paths = (await changesIn(scoring.workspace)).map(({ path }) => path);
      const commit = await commitPaths(scoring.workspace, base, paths, "Change");
      printed.push({ ...diff, text: await patchBetween(scoring.workspace.top, base, commit) });
    }
    return printed;
  });
}
