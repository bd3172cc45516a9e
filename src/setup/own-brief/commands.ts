import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { spellCommands } from "../../brief/commands.js";
import { mistypedKeys } from "../../brief/lint.js";
import { ancestors, createFile, isDirectory, isInside, isPresent } from "../../system/files.js";
import { diagnose, error, isError } from "../../text/diagnostic.js";
import { environmentFault, usageFault } from "../../text/fault.js";
import { count, paragraphs, some } from "../../text/printable.js";
import type { Reply } from "../../text/result.js";
import type { BeginOptions } from "../begin.js";
import type { DoneData, DoneOptions } from "../done.js";
import { type BeginData, type PageData, serveBegin, serveStep } from "../serve.js";
import type { StepOptions } from "../step.js";
import { stepTable } from "../summary.js";
import { judgeBrief } from "./judge.js";
import { loadBrief, type OwnBrief } from "./load.js";

function laySkeleton({ cwd, skeleton }: OwnBrief): string[] {
  const missing = skeleton.filter(({ path }) => !isPresent(join(cwd, path)));
  const astray = missing.find(
    ({ path }) => !isInside(realpathSync(ancestors(dirname(join(cwd, path))).find(isDirectory) ?? cwd), cwd),
  );
  if (astray)
    throw environmentFault(
      `${astray.path} would be written through a link that leads outside the current folder.`,
      "Make its folder a real one.",
    );
  return missing.filter(({ path, bytes, mode }) => createFile(join(cwd, path), bytes, mode)).map(({ path }) => path);
}

export async function beginBrief(options: BeginOptions): Promise<Reply<BeginData>> {
  if (options.id !== undefined) throw usageFault("An id names a plan, and `--brief` has none.", "Leave the id out.");
  const own = loadBrief(options);
  const laid = laySkeleton(own);
  return serveBegin(
    { ...own, verdict: await judgeBrief(own, options, true) },
    laid.length > 0 ? `New files to fill in: ${some(laid, 8)}.` : "",
  );
}

export async function stepBrief(options: StepOptions): Promise<Reply<PageData>> {
  const own = loadBrief(options);
  return serveStep({ ...own, verdict: await judgeBrief(own, options, true) }, options.step);
}

export async function doneBrief(options: DoneOptions): Promise<Reply<DoneData>> {
  if (options.approved)
    throw usageFault("Only a plan is signed, so `--approved` does not go with `--brief`.", "Leave it out.");
  const own = loadBrief(options);
  const { brief, path, spell } = own;
  const { steps, standing, current, ...verdict } = await judgeBrief(own, options);
  const slips = brief.pages
    .flatMap(mistypedKeys)
    .map((finding) => diagnose("brief", { ...finding, severity: "warning" }, path));
  const nothing = error(
    "Nothing was proven: no page has a check that applies here.",
    "Give a page a check, under `checks` in its spine.",
  );
  const diagnostics = [
    ...verdict.diagnostics,
    ...slips,
    ...(standing === "nothing-proven" ? [diagnose("nothing-proven", nothing, path)] : []),
  ];
  const closing = spellCommands(brief.closing, spell);
  const proven = steps.filter(({ state }) => state === "proven").length;
  const line =
    standing === "passed"
      ? `Passed: ${proven} of ${count(steps.length, "page")} proven.`
      : `Not done: ${count(diagnostics.filter(isError).length, "problem")}.`;
  return {
    data: { plans: [{ path, steps }], closing },
    diagnostics,
    next:
      standing === "open"
        ? spell(`setup step ${current.step}`)
        : standing === "needs-live"
          ? spell("setup done --live")
          : null,
    before: `${path}\n${stepTable(brief, steps)}`,
    after: paragraphs(line, closing),
  };
}
