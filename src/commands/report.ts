import { resolve } from "node:path";
import { Unreadable, usageFault } from "../core/fault.js";
import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";
import { toHtml } from "../formats/report/to-html.js";
import { toMarkdown } from "../formats/report/to-markdown.js";
import { planName, requireHistory } from "../search/ledger-file.js";
import { searchReport } from "../search/report.js";
import { cwdOf, resolvePath } from "../store/files.js";
import { readTemplate } from "../store/templates.js";
import { writeWhole } from "../store/write.js";
import { withPlan } from "./with-plan.js";

export interface ReportOptions extends Options {
  /** Write one offline page there, instead of giving Markdown as the text. */
  html?: string;
}

export interface ReportData {
  markdown: string;
  /** The page that was written. */
  html?: string;
}

/** The morning report, from the ledger and git. */
export function report(options: ReportOptions = {}): Promise<Result<ReportData>> {
  return withPlan<ReportData>("report", options, async (file) => {
    const folder = resolvePath(file.root, file.plan instanceof Unreadable ? "." : file.plan.settings.repo);
    const subject = { name: planName(file), folder, formatCommand: file.formatCommand };
    const document = await searchReport(subject, requireHistory(file));
    const markdown = toMarkdown(document);
    if (options.html === undefined) return { data: { markdown }, text: markdown };
    if (!/\.html?$/i.test(options.html))
      throw usageFault(
        "The page's name has to end in `.html`, so that no other file is overwritten.",
        "Write `--html report.html`.",
      );
    writeWhole(
      resolve(cwdOf(options), options.html),
      toHtml(document, `Holdshort: ${planName(file)}`, readTemplate("report.css")),
    );
    return { data: { markdown, html: options.html }, before: `Wrote ${options.html}.` };
  });
}
