import type { Problem } from "../core/diagnostic.js";
import { diagnosticMessage, isError, toDiagnostic } from "../core/diagnostic.js";
import type { FormatCommand } from "../core/format-command.js";
import type { Message } from "../core/message.js";
import { command, joinMessages, messageParagraphs, plainText, say, toned } from "../core/message.js";
import { count } from "../core/wording.js";
import { isTable } from "../formats/toml.js";
import type { Page } from "./brief.js";
import type { OwnerMoment } from "./spine.js";

/** The most characters that `step` and `begin` print. A small context is the reason for paging. */
export const [PAGE_BUDGET, BEGIN_BUDGET] = [2500, 4000];

const show = (value: unknown): string => {
  if (Array.isArray(value)) return value.map(show).join("; ");
  return isTable(value)
    ? Object.entries(value)
        .map(([key, member]) => `${key}: ${show(member)}`)
        .join(", ")
    : String(value);
};

function labelled(label: string, value: unknown): string | undefined {
  if (value === undefined || (Array.isArray(value) && value.length === 0)) return undefined;
  return Array.isArray(value)
    ? [`${label}:`, ...value.map((item) => `- ${show(item)}`)].join("\n")
    : `${label}: ${show(value)}`;
}

function describeMoment(moment: string | OwnerMoment): string {
  if (typeof moment === "string") return moment;
  const { id, kind, wait, ...rest } = moment;
  const what = [kind, id && `(${id})`].filter(Boolean).join(" ") + (wait ? ", then wait for the answer" : "");
  return [what, show(rest)].filter(Boolean).join("; ");
}

function spineText({ spine }: Page): string {
  const { id: _id, checks: _checks, next_action: _next, ...served } = spine;
  const { intent, must_do, what_not_to_do, files_to_read, owner_moments, completion_check, ...foreign } = served;
  const moments = owner_moments?.map(describeMoment);
  return [
    labelled("Aim", intent),
    labelled("Read", files_to_read),
    labelled("Do", must_do),
    labelled("Do not", what_not_to_do),
    labelled("Owner", moments?.length === 1 ? moments[0] : moments),
    ...Object.entries(foreign).map(([key, value]) => labelled(key, value)),
    labelled("Done when", completion_check),
  ]
    .filter(Boolean)
    .join("\n");
}

export interface PageView {
  page: Page;
  formatCommand: FormatCommand;
  /** What stands above the page: a notice, or the preamble. */
  top?: Message;
  /** Follows the title, as in "3 of 8, auto/q1/plan.md". */
  where: string;
  /** What is still wrong on this page. */
  open?: readonly Problem[];
  budget?: number;
}

/** A page as it is printed. Open problems are shown as far as the budget has room for them. */
export function printPage({ page, formatCommand, top, where, open = [], budget = PAGE_BUDGET }: PageView): Message {
  const errors = open.filter(isError).map((problem) => diagnosticMessage(toDiagnostic(problem, formatCommand)));
  const done = command("setup done");
  const print = (shown: number) => {
    const hidden = errors.length - shown;
    const rest = hidden > 0 && say`${count(hidden, shown > 0 ? "more problem" : "problem")}, which ${done} explains.`;
    return messageParagraphs(
      top,
      toned("strong", `## Step ${page.step}${page.title && ` — ${page.title}`} (${where})`),
      page.prose,
      spineText(page),
      errors.length > 0 && joinMessages(["To mend before you go on:", ...errors.slice(0, shown), rest], "\n"),
      say`${toned("strong", "Next:")} ${page.spine.next_action}\nOnly ${done} finishes the set-up.`,
    );
  };
  let shown = Math.min(errors.length, 10);
  while (shown > 0 && plainText(print(shown), formatCommand).length >= budget) shown--;
  return print(shown);
}
