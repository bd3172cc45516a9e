import { dirname, resolve } from "node:path";
import { usageFault } from "../../core/fault.js";
import { command, say } from "../../core/message.js";
import type { Options } from "../../core/options.js";
import type { Result } from "../../core/result.js";
import { quote } from "../../core/wording.js";
import { toHtml } from "../../formats/report/to-html.js";
import { toMarkdown } from "../../formats/report/to-markdown.js";
import { tryGit } from "../../git/git.js";
import type { History } from "../../search/ledger/history.js";
import { planName, requireHistory } from "../../search/ledger/ledger-file.js";
import { requireBest } from "../../search/promote/result.js";
import { AttemptDiffs } from "../../search/report/attempt-diffs.js";
import { pullRequest, pullRequestFromMessage } from "../../search/report/pull-request.js";
import { searchReport } from "../../search/report/report.js";
import { cwdOf, isDirectory, resolvePath } from "../../store/files.js";
import { readTemplate } from "../../store/templates.js";
import { writeWhole } from "../../store/write.js";
import { withPlan } from "../shared/with-plan.js";
import { keepCurrent } from "./watch.js";

export interface ReportOptions extends Options {
  /** Write one offline page there, instead of giving Markdown as the text. */
  html?: string;
  /** Write that page again whenever the ledger changes, until the search stops or `signal` aborts. */
  watch?: boolean;
  /** Give the body of a pull request for the result, instead of the report. */
  pr?: boolean;
  /** With `pr`: the branch that the request is for, as `promote` made it. */
  branch?: string;
}

export interface ReportData {
  markdown: string;
  /** The page that was written. */
  html?: string;
}

function checkOptions({ html, watch, pr, branch }: ReportOptions): void {
  if (branch !== undefined && !pr)
    throw usageFault("`--branch` says what `--pr` describes.", "Add that, or leave both out.");
  if (pr && (html !== undefined || watch))
    throw usageFault(
      "`--pr` prints Markdown, so it goes with neither `--html` nor `--watch`.",
      "Ask for one at a time.",
    );
  if (watch && html === undefined)
    throw usageFault("`--watch` needs a page to keep current.", "Write `--html report.html --watch`.");
  if (html !== undefined && !/\.html?$/i.test(html))
    throw usageFault(
      "The page's name has to end in `.html`, so that no other file is overwritten.",
      "Write `--html report.html`.",
    );
}

async function tipOf(folder: string, branch: string): Promise<string> {
  const { ok, stdout } = await tryGit(folder, ["show-ref", "--verify", "--hash", `refs/heads/${branch}`]);
  if (!ok)
    throw usageFault(`There is no branch ${quote(branch)}.`, say`${command("promote best --squash")} makes one.`);
  return stdout.trim();
}

/** The morning report, from the ledger and git. */
export function report(options: ReportOptions = {}): Promise<Result<ReportData>> {
  return withPlan<ReportData>("report", options, async (file) => {
    checkOptions(options);
    const { html, watch, pr, branch } = options;
    const folder = resolvePath(file.root, file.plan?.settings.repo ?? ".");
    const subject = { name: planName(file), folder, formatCommand: file.formatCommand };
    if (html === undefined) {
      const history = requireHistory(file);
      const tip = branch === undefined ? undefined : await tipOf(folder, branch);
      const markdown = toMarkdown(
        (tip && (await pullRequestFromMessage(folder, history, tip))) ||
          (await (pr ? pullRequest(folder, history, requireBest(history), tip) : searchReport(subject, history))),
      );
      return { data: { markdown }, text: markdown };
    }

    const path = resolve(cwdOf(options), html);
    if (!isDirectory(dirname(path)))
      throw usageFault(`There is no folder ${quote(dirname(html))} for the page.`, "Make it first.");
    const diffs = new AttemptDiffs(folder);
    const write = async (history: History | undefined, reloads: boolean) => {
      const document = history
        ? await searchReport(subject, history, await diffs.of(history))
        : [{ text: `${file.path} has not been run yet.`, strong: true }];
      writeWhole(path, toHtml(document, `Holdshort: ${subject.name}`, readTemplate("report.css"), reloads));
      return toMarkdown(document);
    };
    const markdown = await (watch
      ? keepCurrent(file, { path, shown: html, folder, write }, options)
      : write(requireHistory(file), false));
    return { data: { markdown, html }, before: `Wrote ${html}.` };
  });
}
