import { type Brief, findPage, type Page } from "../brief/brief.js";
import { nextArguments, type Spell, spellCommands, spellPage } from "../brief/commands.js";
import type { Verdict } from "../brief/gate.js";
import { BEGIN_BUDGET, printPage } from "../brief/print-page.js";
import { isError } from "../text/diagnostic.js";
import { usageFault } from "../text/fault.js";
import { didYouMean } from "../text/near.js";
import { clip, paragraphs, quote } from "../text/printable.js";
import type { Reply } from "../text/result.js";

/** A brief and where its set-up stands: the wizard over one plan, or a team's own brief. */
export interface Guided {
  brief: Brief;
  verdict: Verdict;
  spell: Spell;
  /** The plan, or the team's brief. */
  path: string;
}

export interface PageData {
  page: Page;
}

export interface BeginData extends PageData {
  preamble: string;
}

function earlierNotice({ brief, verdict, spell }: Guided, page: Page): string | undefined {
  const unreadable = verdict.diagnostics.find((diagnostic) => diagnostic.step === undefined && isError(diagnostic));
  if (unreadable) return `Note: ${clip(unreadable.message.split("\n")[0] ?? "", 130)}`;
  const earlier = verdict.steps.slice(
    0,
    brief.pages.findIndex(({ step }) => step === page.step),
  );
  const unmet = earlier.find(({ state }) => state === "unmet");
  return unmet && `Note: step ${unmet.step} is unmet. Go back with \`${spell(`setup step ${unmet.step}`)}\`.`;
}

function serve(guided: Guided, source: Page, top: string | undefined, budget?: number) {
  const { brief, verdict, spell, path } = guided;
  const page = spellPage(source, spell);
  const open = verdict.diagnostics.filter(({ step }) => step === undefined || step === page.step);
  const position = brief.pages.findIndex(({ step }) => step === page.step);
  const following = brief.pages[position + 1];
  // A brief that was written for another tool names that tool's commands, so its order stands in.
  const own = nextArguments(source.spine.next_action);
  const next = spell(own ?? (following ? `setup step ${following.step}` : "setup done"));
  const action = page.spine.next_action.includes(next)
    ? page.spine.next_action
    : `${page.spine.next_action} (\`${next}\`)`;
  const where = `page ${position + 1} of ${brief.pages.length}, ${path}`;
  const text = printPage({
    page: { ...page, spine: { ...page.spine, next_action: action } },
    spell,
    top,
    where,
    open,
    budget,
  });
  return { page, reply: { diagnostics: open, next, exitCode: 0, text } };
}

/** One page: the named one, or the current one. */
export function serveStep(guided: Guided, name: string | number | undefined): Reply<PageData> {
  const { brief, verdict } = guided;
  const source = name === undefined ? verdict.current : findPage(brief, name);
  if (!source) {
    const known = brief.pages.map(({ step, id }) => `${step} (${id})`).join(", ");
    throw usageFault(
      `There is no step ${quote(`${name}`)}.`,
      `${didYouMean(
        `${name}`,
        brief.pages.map(({ id }) => id),
      )}The steps are ${known}.`,
    );
  }
  const { page, reply } = serve(guided, source, earlierNotice(guided, source));
  return { ...reply, data: { page } };
}

/** The preamble and the current page. */
export function serveBegin(guided: Guided, news: string): Reply<BeginData> {
  const preamble = spellCommands(guided.brief.preamble, guided.spell);
  const { current, standing } = guided.verdict;
  const passed =
    standing === "passed" && `Nothing is left open: \`${guided.spell("setup done")}\` says what comes next.`;
  const top = paragraphs(preamble, [news, passed].filter(Boolean).join(" "), earlierNotice(guided, current));
  const { page, reply } = serve(guided, current, top, BEGIN_BUDGET);
  return { ...reply, data: { preamble, page } };
}
