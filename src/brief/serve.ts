import { isError } from "../core/diagnostic.js";
import { didYouMean } from "../core/did-you-mean.js";
import { usageFault } from "../core/fault.js";
import { command, joinMessages, type Message, messageParagraphs, plainText, say, toned } from "../core/message.js";
import type { Reply } from "../core/result.js";
import { clip, paragraphs, quote, some } from "../core/wording.js";
import { findPage, type Page } from "./brief.js";
import { mapTexts, nextArguments, renderPage, renderTemplate } from "./commands.js";
import type { Verdict } from "./gate.js";
import type { Guide } from "./guide.js";
import { withQuestions } from "./print-moment.js";
import { BEGIN_BUDGET, PAGE_BUDGET, printPage } from "./print-page.js";

/** A guide, and where its set-up stands. */
export type Guided = Pick<Guide, "brief" | "path" | "formatCommand" | "fill" | "reminder"> & { verdict: Verdict };

export interface PageData {
  page: Page;
}

export interface BeginData extends PageData {
  preamble: string;
}

function earlierNotice({ brief, verdict }: Guided, page: Page): Message | undefined {
  const note = toned("caution", "Note:");
  const unreadable = verdict.diagnostics.find((diagnostic) => diagnostic.step === undefined && isError(diagnostic));
  if (unreadable) return say`${note} ${clip(unreadable.message.split("\n")[0] ?? "", 130)}`;
  const position = brief.pages.findIndex(({ step }) => step === page.step);
  const unmet = verdict.steps.slice(0, position).find(({ state }) => state === "unmet");
  return unmet && say`${note} step ${unmet.step} is unmet. Go back with ${command(`setup step ${unmet.step}`)}.`;
}

/** Work on a later page may have been there from the start, so `begin` says which pages it took for done. */
function passedOverNotice({ verdict: { steps, current, standing } }: Guided): Message | undefined {
  const position = steps.findIndex(({ step }) => step === current.step);
  const passed = steps.slice(0, position).filter(({ state }) => state === "unchecked");
  if (!passed[0] || standing === "passed") return undefined;
  const which = `step${passed.length > 1 ? "s" : ""} ${some(passed.map(({ step }) => `${step}`))}`;
  const back = command(`setup step ${passed[0].step}`);
  return say`${toned("caution", "Note:")} no check can show that ${which} ${passed.length > 1 ? "were" : "was"} done. If you have only just come to this work, start with ${back}.`;
}

function serve(guided: Guided, source: Page, top: Message | undefined, budget?: number) {
  const { brief, verdict, formatCommand, path, fill } = guided;
  const { notes = [], slots = {}, files = [] } = verdict.about?.(source.id) ?? {};
  // The slots are filled last, so that nothing of the user's is taken for a command.
  const rendered = renderPage(source, formatCommand);
  const page = fill ? mapTexts(withQuestions(rendered), fill) : withQuestions(rendered, slots);
  if (files.length > 0) page.spine.files_to_read = [page.spine.files_to_read ?? [], files].flat();
  const open = verdict.diagnostics.filter(({ step }) => step === undefined || step === page.step);
  const position = brief.pages.findIndex(({ step }) => step === page.step);
  const following = brief.pages[position + 1];
  // A brief that was written for another tool names that tool's commands, so its order stands in.
  const own = nextArguments(source.spine.next_action);
  const next = formatCommand(own ?? (following ? `setup step ${following.step}` : "setup done"));
  const action = page.spine.next_action.includes(next)
    ? page.spine.next_action
    : `${page.spine.next_action} (\`${next}\`)`;
  const where = `page ${position + 1} of ${brief.pages.length}, ${path}`;
  const shown = { ...page, spine: { ...page.spine, next_action: action } };
  const text = printPage({ page: shown, formatCommand, top, where, notes, open, budget });
  return {
    page: { ...page, prose: paragraphs(page.prose, ...notes) },
    reply: { diagnostics: open, next, exitCode: 0, text, formatCommand },
  };
}

/** One page: the named one, or the current one. */
export function serveStep(guided: Guided, name: string | number | undefined): Reply<PageData> {
  const { brief, verdict } = guided;
  const source = name === undefined ? verdict.current : findPage(brief, name);
  if (!source) {
    const known = brief.pages.map(({ step, id }) => `${step} (${id})`).join(", ");
    const ids = brief.pages.map(({ id }) => id);
    throw usageFault(`There is no step ${quote(`${name}`)}.`, `${didYouMean(`${name}`, ids)}The steps are ${known}.`);
  }
  const { page, reply } = serve(guided, source, earlierNotice(guided, source));
  return { ...reply, data: { page } };
}

/** The preamble and the current page. */
export function serveBegin(guided: Guided, news: string): Reply<BeginData> {
  const rendered = renderTemplate(guided.brief.preamble, guided.formatCommand);
  const preamble = guided.fill?.(rendered) ?? rendered;
  const { current, standing } = guided.verdict;
  const passed = standing === "passed" && say`Nothing is left open: ${command("setup done")} says what comes next.`;
  const notice = earlierNotice(guided, current) ?? passedOverNotice(guided);
  const below = (opening: string, budget: number) =>
    serve(guided, current, messageParagraphs(opening, joinMessages([news, passed], " "), notice), budget);
  const whole = below(preamble, BEGIN_BUDGET);
  const isLong = plainText(whole.reply.text, guided.formatCommand).length >= PAGE_BUDGET;
  const { page, reply } = isLong && guided.reminder ? below(guided.reminder, PAGE_BUDGET) : whole;
  return { ...reply, data: { preamble, page } };
}
