import { resolve } from "node:path";
import { BRIEF_BYTES, type Brief, readBrief, type SourcePage } from "../../brief/brief.js";
import { unprovableQuotations } from "../../brief/closing.js";
import { sumUpPages } from "../../brief/gate.js";
import { declarationProblems } from "../../brief/kinds/declaration.js";
import { chainProblems, mistypedKeys, undefinedMoments } from "../../brief/lint.js";
import type { BriefOptions } from "../../brief/options.js";
import { briefFormatter, kindsOf, laidPath, skeletonBeside, textFiller } from "../../brief/own-brief.js";
import { type Filling, fillBrief } from "../../brief/parameters/fill-brief.js";
import { lintParameters } from "../../brief/parameters/lint.js";
import { BEGIN_BUDGET, PAGE_BUDGET } from "../../brief/print-page.js";
import { serveBegin, serveStep } from "../../brief/serve.js";
import { diagnoseAll, type Findings, findingsIn, isError, warning } from "../../core/diagnostic.js";
import { tryReading, Unreadable, usageFault } from "../../core/fault.js";
import { type Reply, type Result, respond, toResult } from "../../core/result.js";
import { columns } from "../../core/table.js";
import { count } from "../../core/wording.js";
import { cwdOf, isFile, readText, relativePath } from "../../store/files.js";
import { isPlanCheck } from "../../wizard/plan-checks.js";

export interface LintOptions extends Omit<BriefOptions, "brief"> {
  file: string;
}

export interface LintData {
  path: string;
  /** `characters` is the page's size as `setup step` prints it. */
  pages: { step: number; id: string; title: string; characters: number; checks: number }[];
}

function sizes(brief: Brief, path: string, page: SourcePage, filling: Filling): { step: number; begin: number } {
  const guided = {
    brief,
    path,
    formatCommand: briefFormatter({}, path, filling),
    fill: textFiller(filling.values),
    // No page is judged, so there is nothing to say of earlier ones.
    verdict: { ...sumUpPages(brief, []), steps: [], current: page },
  };
  const size = (reply: Reply<object>) => toResult("", reply).text.length;
  return { step: size(serveStep(guided, page.step)), begin: size(serveBegin(guided, "")) };
}

function overBudget(page: SourcePage, size: { step: number; begin: number }): Findings {
  if (size.step > PAGE_BUDGET) {
    const message = `Step ${page.step} prints ${size.step} characters, over the budget of ${PAGE_BUDGET}.`;
    return warning(message, "Shorten it, or split it in two.", page);
  }
  const message = `At step ${page.step}, \`begin\` prints ${size.begin} characters, over the budget of ${BEGIN_BUDGET}.`;
  return size.begin > BEGIN_BUDGET && warning(message, "Shorten the preamble.", page);
}

/** Reports, by line, all that is wrong with a brief, and each page's size. */
export function lintBrief(options: LintOptions): Promise<Result<LintData>> {
  return respond("brief lint", options, async () => {
    const absolute = resolve(cwdOf(options), options.file);
    const path = relativePath(cwdOf(options), absolute);
    if (!isFile(absolute)) throw usageFault(`There is no file ${options.file}.`, "Check the path.");
    const skeletonPaths = skeletonBeside(absolute).paths;
    const read = tryReading(() => readBrief(readText(absolute, BRIEF_BYTES).text, skeletonPaths));
    const { brief: written, problems } =
      read instanceof Unreadable ? { brief: { preamble: "", pages: [], closing: "" }, problems: read.findings } : read;
    // An unreadable page hides its parameters, so a `--set` for one would wrongly be called unused.
    const { filling, findings: ofParameters } = lintParameters(
      { brief: written, skeletonPaths },
      problems.length > 0 ? undefined : options.set,
    );
    for (const source of skeletonPaths) laidPath(source, filling.values);
    const brief = fillBrief(written, kindsOf(options.kinds), filling.values);
    const measured = brief.pages.map((page) => ({ page, size: sizes(brief, path, page, filling) }));
    const isWhole = problems.length === 0;
    const findings = findingsIn([
      problems,
      // An action that names an unreadable page would wrongly be reported too.
      isWhole && [chainProblems(brief), ofParameters, unprovableQuotations(brief, filling.values)],
      measured.map(({ page, size }) => [
        mistypedKeys(page),
        isWhole && undefinedMoments(page),
        declarationProblems(page, kindsOf(options.kinds), isPlanCheck),
        overBudget(page, size),
        !page.spine.checks?.length &&
          warning(`Step ${page.step} has no check, so it can never be proven.`, "Add `checks` to its spine.", page),
      ]),
    ]).sort((a, b) => Number(isError(b)) - Number(isError(a)) || (a.line ?? 0) - (b.line ?? 0));
    const pages = measured.map(({ page: { step, id, title, spine }, size }) => ({
      step,
      id,
      title,
      characters: size.step,
      checks: spine.checks?.length ?? 0,
    }));
    const errors = findings.filter(isError).length;
    return {
      data: { path, pages },
      diagnostics: diagnoseAll("brief", findings, path),
      exitCode: errors > 0 ? 1 : 0,
      before: columns(
        pages.map(({ step, id, characters, checks }) => [
          `Step ${step}`,
          id,
          `${characters} characters`,
          count(checks, "check"),
        ]),
      ),
      after: `${path}: ${count(errors, "error")}, ${count(findings.length - errors, "warning")}.`,
    };
  });
}
