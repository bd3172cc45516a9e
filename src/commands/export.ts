import { readFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { Fault, usageFault } from "../core/fault.js";
import { commandFormatter } from "../core/format-command.js";
import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";
import { paragraphs } from "../core/wording.js";
import type { EngineName } from "../engines/all.js";
import { engineNamed } from "../engines/all.js";
import { describeLost } from "../engines/lost.js";
import { wholeObjective } from "../plan/objective.js";
import { conditionsOf } from "../plan/verifiables.js";
import { spreadAt } from "../scoring/noise.js";
import { minGainOf } from "../scoring/reach.js";
import { cwdOf, isFile, isPresent } from "../store/files.js";
import { createFiles } from "../store/write.js";
import { prove } from "../wizard/prove.js";
import { withPlan } from "./with-plan.js";

export interface ExportOptions extends Options {
  to: EngineName;
  out?: string;
}

export interface ExportData {
  files: string[];
  /** What did not carry over. */
  lost: string[];
}

/** Writes a proven plan in another engine's format. It never overwrites. */
export function exportPlan(options: ExportOptions): Promise<Result<ExportData>> {
  return withPlan("export", options, async (file) => {
    const engine = engineNamed(options.to);
    const { next, diagnostics, facts } = await prove(file);
    const objective = facts && wholeObjective(facts.plan.objective);
    const base = facts && spreadAt(facts.plan, objective?.address);
    if (next || !facts?.scorerSetup || !objective || !base) throw new Fault(diagnostics, next);
    const { plan, scorerSetup } = facts;
    const cwd = cwdOf(options);
    const out = options.out === undefined ? engine.folder(scorerSetup, file.root) : resolve(cwd, options.out);
    const scoreHere = commandFormatter(options, file.absolute)(`score --here --to ${options.to}`);
    const name = basename(dirname(file.absolute));
    const written = engine.write({
      plan,
      scorerSetup,
      objective,
      today: base.mean,
      minGain: minGainOf(plan),
      name,
      out,
      scoreHere,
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

    const lost = [
      ...written.lost,
      "the signature, the confirmation of noisy gains by fresh runs, and the watch on data",
      ...(conditionsOf(plan.verifiables).some(({ control, discriminates }) => !control && !discriminates)
        ? ["the claim checks other than the objective, and `rule`"]
        : []),
      ...(plan.settings.holdout ? ["the held-out score"] : []),
      ...(plan.settings.sandbox === "on" ? ["the sandbox"] : []),
      ...(plan.settings.skeptics > 0 || plan.settings.parallel > 1 ? ["`skeptics` and `parallel`"] : []),
    ];
    const paths = files.map(({ path }) => relative(cwd, path));
    return {
      data: { files: paths, lost },
      before: paragraphs(
        `Wrote ${paths.join(" and ")}. Its scorer applies the controls of ${file.path}, so keep that where it is.`,
        describeLost(lost),
      ),
    };
  });
}
