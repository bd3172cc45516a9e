import { diagnosticMessage, isError, type Problem, toDiagnostic } from "../core/diagnostic.js";
import type { FormatCommand } from "../core/format-command.js";
import { command, joinMessages, type Message, messageParagraphs, plainText, say, toned } from "../core/message.js";
import { count } from "../core/wording.js";
import type { Page } from "./brief.js";
import { shortForm, showValue } from "./print-moment.js";

/** The most characters that `step` and `begin` print. A small context is the reason for paging. */
export const [PAGE_BUDGET, BEGIN_BUDGET] = [2500, 4000];

function labelled(label: string, value: unknown): string | undefined {
  if (value === undefined || (Array.isArray(value) && value.length === 0)) return undefined;
  return Array.isArray(value)
    ? [`${label}:`, ...value.map((item) => `- ${showValue(item)}`)].join("\n")
    : `${label}: ${showValue(value)}`;
}

function spineText({ spine, prose }: Page): string {
  const { id: _id, checks: _checks, next_action: _next, intent: _intent, files_to_read: _files, ...served } = spine;
  const { must_do, what_not_to_do, owner_moments, completion_check, ...foreign } = served;
  const moments = owner_moments?.map((moment) => shortForm(moment, prose));
  return [
    labelled("Do", must_do),
    labelled("Do not", what_not_to_do),
    labelled("Owner", moments?.length === 1 ? moments[0] : moments),
    ...Object.entries(foreign).map(([key, value]) => labelled(key, value)),
    labelled("Done when", completion_check),
  ]
    .filter(Boolean)
    .join("\n");
}

interface PageView {
  page: Page;
  formatCommand: FormatCommand;
  /** What stands above the page: a notice, or the preamble. */
  top?: Message;
  /** Follows the title, as in "3 of 8, auto/q1/plan.md". */
  where: string;
  /** What the files say, for below the prose. The last ones are left out where the budget has no room. */
  notes: readonly string[];
  /** What is still wrong on this page. */
  open: readonly Problem[];
  budget?: number;
}

/** A page as it is printed. Open problems are shown as far as the budget has room for them. */
export function printPage(view: PageView): Message {
  const { page, formatCommand, top, where, notes, open, budget = PAGE_BUDGET } = view;
  const errors = open.filter(isError).map((problem) => diagnosticMessage(toDiagnostic(problem, formatCommand)));
  const done = command("setup done");
  const print = (shown: number, told: number) => {
    const hidden = errors.length - shown;
    const rest = hidden > 0 && say`${count(hidden, shown > 0 ? "more problem" : "problem")}, which ${done} explains.`;
    return messageParagraphs(
      top,
      toned("strong", `## Step ${page.step}${page.title && ` — ${page.title}`} (${where})`),
      [labelled("Aim", page.spine.intent), labelled("Read", page.spine.files_to_read)].filter(Boolean).join("\n"),
      page.prose,
      ...notes.slice(0, told),
      spineText(page),
      errors.length > 0 && joinMessages(["To mend before you go on:", ...errors.slice(0, shown), rest], "\n"),
      say`${toned("strong", "Next:")} ${page.spine.next_action}\nOnly ${done} finishes the set-up.`,
    );
  };
  let shown = Math.min(errors.length, 10);
  let told = notes.length;
  const isOver = () => plainText(print(shown, told), formatCommand).length >= budget;
  while (shown > 0 && isOver()) shown--;
  while (told > 0 && isOver()) told--;
  // A note that was dropped may have made room.
  return told < notes.length ? printPage({ ...view, notes: notes.slice(0, told) }) : print(shown, told);
}
