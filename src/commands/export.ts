import { readFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { diagnose, warning } from "../core/diagnostic.js";
import { usageFault } from "../core/fault.js";
import { commandFormatter, shellWord } from "../core/format-command.js";
import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";
import { paragraphs, some } from "../core/wording.js";
import { type EngineName, engineNamed } from "../engines/all.js";
import { describeLost, lostEverywhere } from "../engines/lost.js";
import { changedPaths, uncommittedPaths } from "../git/repository.js";
import type { ScorerSetup } from "../scoring/inputs/scorer-setup.js";
import { minGainOf } from "../scoring/stats/reach.js";
import { cwdOf, isFile, isPresent } from "../store/files.js";
import { createFiles } from "../store/write.js";
import { idOf } from "../wizard/plan-file.js";
import { requireProven } from "../wizard/prove.js";
import { withPlan } from "./shared/with-plan.js";

export interface ExportOptions extends Options {
  to: EngineName;
  out?: string;
}

export interface ExportData {
  files: string[];
  /** What did not carry over. */
  lost: string[];
  /** What the user has to do to run it, in order. */
  steps: string[];
}

/** Other engines start from the checkout, which a pinned base may differ from. */
async function checkOutBase({ repository, isOurs }: ScorerSetup, cwd: string, plan: string): Promise<string[]> {
  const changed = (await changedPaths(repository.folder, repository.commit, "HEAD")) ?? [];
  const others = changed.filter((path) => !isOurs(path));
  if (others.length === 0) return [];
  // A plain checkout of the base would take away a plan that was committed after it.
  const paths = [relative(cwd, repository.folder) || ".", `:(exclude)${relative(cwd, plan)}`].map(shellWord).join(" ");
  const restore = `git restore --source=${repository.commit.slice(0, 12)} --staged --worktree -- ${paths}`;
  return [
    `The figures are those of the plan's base, and HEAD differs from it (${some(others)}). Start from the base:\n  git switch -c search && ${restore} && git commit -m "Start from the base"`,
  ];
}

/** Writes a proven plan in another engine's format. It never overwrites. */
export function exportPlan(options: ExportOptions): Promise<Result<ExportData>> {
  return withPlan("export", options, async (file) => {
    const engine = engineNamed(options.to);
    const { plan, scorerSetup, objective, base } = await requireProven(file);
    const cwd = cwdOf(options);
    const out = options.out === undefined ? engine.folder(scorerSetup, file.root) : resolve(cwd, options.out);
    const scoreWith = (path: string) => commandFormatter(options, path)(`score --here --to ${options.to}`);
    const own = basename(file.absolute) === "plan.md" ? dirname(file.absolute) : file.absolute;
    const isUncommitted = (await uncommittedPaths(scorerSetup.repository.top, [own])).length > 0;

    const written = engine.write({
      plan,
      scorerSetup,
      objective,
      today: base.mean,
      minGain: minGainOf(plan),
      name: idOf(file),
      out,
      scoreHere: scoreWith(file.absolute),
      scoreWith,
      planText: readFileSync(file.absolute, "utf8"),
      cwd,
      uncommitted: isUncommitted ? relative(cwd, own) || "." : undefined,
    });

    const files = Object.entries(written.files).map(([path, text]) => ({ path: join(out, path), text: `${text}\n` }));
    const taken = files.find(
      ({ path, text }) => isPresent(path) && !(isFile(path) && readFileSync(path, "utf8") === text),
    );
    if (taken)
      throw usageFault(
        `${relative(cwd, taken.path)} exists already, so nothing was written.`,
        "Move it away, or give `--out` another folder.",
      );
    createFiles(
      files.map(({ path, text }) => ({ path, content: text, mode: path.endsWith(".sh") ? 0o755 : undefined })),
    );

    const lost = [...written.lost, ...lostEverywhere(plan)];
    const steps = [...(await checkOutBase(scorerSetup, cwd, own)), ...written.steps];
    const exposed = warning(
      "The plan, and its ledger if it has one, hold held-out scores. That engine's agent can read them, and the hidden data too.",
      "Judge its result on data that it has not been near.",
    );
    const paths = files.map(({ path }) => relative(cwd, path));
    const reads =
      options.to === "pi"
        ? `Its scorer applies the test and controls of that copy of ${file.path}, so export again if you change the plan.`
        : `Its scorer applies the test and controls of ${file.path}, so keep that where it is.`;
    return {
      data: { files: paths, lost, steps },
      diagnostics: plan.settings.holdout ? [diagnose("export", exposed)] : [],
      before: paragraphs(
        `Wrote ${paths.join(", ")}. ${reads}`,
        describeLost(lost),
        `To run it:\n${steps.map((step, index) => `${index + 1}. ${step.replaceAll("\n", "\n   ")}`).join("\n")}`,
      ),
    };
  });
}
