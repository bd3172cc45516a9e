import { dirname, join } from "node:path";
import { diagnose, error, isError, type Problem } from "../core/diagnostic.js";
import { environmentFault, usageFault } from "../core/fault.js";
import { plainText, say, toned } from "../core/message.js";
import { count, some } from "../core/wording.js";
import { ancestors, isDirectory, isInside, isPresent, realPath } from "../store/files.js";
import { createFile } from "../store/write.js";
import type { Brief, SourcePage } from "./brief.js";
import { printClosing } from "./closing.js";
import { DeclaredChecks } from "./declared-checks.js";
import { type Outcome, sumUpPages, type Verdict } from "./gate.js";
import type { Guide, Proof } from "./guide.js";
import type { Declared } from "./kinds/kind.js";
import { mistypedKeys } from "./lint.js";
import { type OwnBrief, textFiller } from "./own-brief.js";

/** Judges a check that a spine names by its id. The page engine knows no plan, so the caller supplies these. */
export type JudgeNamed = (id: string) => Promise<Outcome>;

function laySkeleton({ cwd, skeleton }: OwnBrief): string[] {
  const missing = skeleton.filter(({ path }) => !isPresent(join(cwd, path)));
  const astray = missing.find(
    ({ path }) => !isInside(realPath(ancestors(dirname(join(cwd, path))).find(isDirectory) ?? cwd), cwd),
  );
  if (astray)
    throw environmentFault(
      `${astray.path} would be written through a link that leads outside the current folder.`,
      "Make its folder a real one.",
    );
  return missing.filter(({ path, bytes, mode }) => createFile(join(cwd, path), bytes, mode)).map(({ path }) => path);
}

async function outcomesOf(declared: DeclaredChecks, judgeNamed: JudgeNamed): Promise<Outcome[][]> {
  const { own } = declared;
  const outcomes: Outcome[][] = [];
  for (const page of own.brief.pages) {
    const placed = (problem: Problem) => (problem.file ? problem : { ...problem, file: own.path, line: page.line });
    const row: Outcome[] = [];
    for (const check of page.spine.checks ?? []) {
      if (typeof check === "string") {
        const outcome = await judgeNamed(check);
        row.push({ ...outcome, showsWork: outcome.state === "proven" });
      } else {
        const outcome = await declared.judge(check as Declared);
        row.push({ ...outcome, diagnostics: outcome.diagnostics.map(placed) });
      }
    }
    outcomes.push(row);
  }
  return outcomes;
}

function proofOf({ own, passed }: DeclaredChecks, { steps, standing, current, ...verdict }: Verdict): Proof {
  const { brief, path, formatCommand } = own;
  const slips = [...brief.pages.flatMap(mistypedKeys), ...own.unfilled].map((finding) =>
    diagnose("brief", { ...finding, severity: "warning" }, path),
  );
  const nothing = error(
    "Nothing was proven: no page has a check that applies here.",
    "Give a page a check, under `checks` in its spine.",
  );
  const diagnostics = [
    ...verdict.diagnostics,
    ...slips,
    ...(standing === "nothing-proven" ? [diagnose("nothing-proven", nothing, path)] : []),
  ];
  const proven = steps.filter(({ state }) => state === "proven").length;
  const summary =
    standing === "passed"
      ? say`${toned("good", "Passed:")} ${proven} of ${count(steps.length, "page")} proven.`
      : say`${toned("bad", "Not done:")} ${count(diagnostics.filter(isError).length, "problem")}.`;
  const remedy = standing === "open" ? `setup step ${current.step}` : standing === "needs-live" && "setup done --live";
  const faulty = new Set(diagnostics.filter(isError).map(({ file }) => file));
  const files = [...passed].flatMap(([file, text]) => (faulty.has(file) ? [] : { path: file, text }));
  return {
    steps,
    diagnostics,
    summary,
    closing: printClosing(own, files),
    next: remedy ? formatCommand(remedy) : null,
  };
}

/**
 * The page to go on from. No file shows whether a page was done if it has no check, or only commands.
 * So such a page is skipped only when a later page shows work.
 */
function pageToResume(brief: Brief, outcomes: readonly (readonly Outcome[])[], verdict: Verdict): SourcePage {
  const open = verdict.standing === "open" ? brief.pages.indexOf(verdict.current) : undefined;
  // A check that passes after the open page probably passed from the start.
  const reached = outcomes.slice(0, open === undefined ? undefined : open + 1);
  const lastWorked = reached.findLastIndex((row) => row.some(({ showsWork }) => showsWork));
  const isUnseen = (row: readonly Outcome[]) => row.length === 0 || row.some(({ state }) => state === "needs-live");
  return brief.pages[reached.findIndex((row, index) => index > lastWorked && isUnseen(row))] ?? verdict.current;
}

/** A team's own brief, over the current folder. */
export function ownGuide(own: OwnBrief, judgeNamed: JudgeNamed): Guide {
  const { brief, path, formatCommand } = own;
  return {
    brief,
    path,
    formatCommand,
    fill: textFiller(own.values),
    async laySkeleton() {
      const laid = laySkeleton(own);
      const news = laid.length > 0 ? [`New files to fill in: ${some(laid, 8)}.`] : [];
      return [...news, ...own.unfilled.map(({ message, fix }) => `${message} ${plainText(fix)}`)].join(" ");
    },
    async judgePages() {
      // When a page is only being served, a command that has not run is not worth a line.
      const quiet = (outcome: Outcome) => (outcome.state === "needs-live" ? { ...outcome, diagnostics: [] } : outcome);
      const outcomes = await outcomesOf(new DeclaredChecks(own, {}), judgeNamed);
      const verdict = sumUpPages(
        brief,
        outcomes.map((row) => row.map(quiet)),
      );
      return { ...verdict, current: pageToResume(brief, outcomes, verdict) };
    },
    async prove(demands) {
      if (demands.approved)
        throw usageFault("Only a plan is signed, so `--approved` does not go with `--brief`.", "Leave it out.");
      if (demands.probed)
        throw usageFault("Only a plan has probes, so `--probed` does not go with `--brief`.", "Leave it out.");
      const declared = new DeclaredChecks(own, demands);
      return proofOf(declared, sumUpPages(brief, await outcomesOf(declared, judgeNamed)));
    },
  };
}
