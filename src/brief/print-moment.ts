import { bullets, paragraphs } from "../core/wording.js";
import { isTable } from "../formats/toml.js";
import type { Page } from "./brief.js";
import { mapTexts } from "./commands.js";
import { isText } from "./key-rules.js";
import { isBareId, MOMENT_LINK } from "./moments.js";
import type { OwnerMoment } from "./spine.js";

/** What fills the slots of a moment's sentences, such as `{{today}}`. */
export type Slots = Readonly<Record<string, string | undefined>>;

/** A slot with no value is left for the agent to fill. */
export function withSlots<Moment extends OwnerMoment>(moment: Moment, slots: Slots): Moment {
  const fill = (_: string, name: string) => (Object.hasOwn(slots, name) ? slots[name] : undefined) ?? "…";
  return mapTexts(moment, (text) => text.replace(/\{\{(\w+)\}\}/g, fill));
}

/** A value of a spine, on one line. */
export function showValue(value: unknown): string {
  if (Array.isArray(value)) return value.map(showValue).join("; ");
  if (!isTable(value)) return String(value);
  const members = Object.entries(value).map(([key, member]) => `${key}: ${showValue(member)}`);
  return members.join(", ");
}

const quoted = (text: string) => text.replace(/^/gm, "> ");

function writtenOut({ question = "", follow_up, consequences = {} }: OwnerMoment): string {
  const options = Object.entries(consequences).map(([name, consequence]) => `**${name}**: ${consequence}`);
  return paragraphs(
    quoted(question),
    options.length > 0 && bullets(options),
    follow_up && "Once they have answered:",
    follow_up && quoted(showValue(follow_up)),
  );
}

/**
 * A page with each question written out below the paragraph that links to its moment, as `[ask](#aim)` does.
 * Without `slots`, a `{{slot}}` stays as it was typed.
 */
export function withQuestions(page: Page, slots?: Slots): Page {
  const moments = page.spine.owner_moments?.map((moment) =>
    typeof moment === "string" || !moment.question || !slots ? moment : withSlots(moment, slots),
  );
  if (!moments) return page;
  const questions = moments.filter((moment) => typeof moment !== "string").filter(({ question }) => isText(question));
  const linked = new Map<OwnerMoment, number>();
  let removed = 0;
  const prose = page.prose.replace(
    MOMENT_LINK,
    (link, _fence, words: string, anchor: string | undefined, at: number) => {
      const moment = anchor && questions.find(({ id }) => id === anchor.toLowerCase());
      if (!moment) return link;
      if (!linked.has(moment)) linked.set(moment, at - removed);
      removed += link.length - words.length;
      return words;
    },
  );
  let end = 0;
  const expanded = prose.split(/(?<=\n[ \t]*\n)/).map((paragraph) => {
    const start = end;
    end += paragraph.length;
    const asked = [...linked].flatMap(([moment, at]) => (at >= start && at < end ? writtenOut(moment) : []));
    return asked.length > 0 ? `${paragraphs(paragraph.trimEnd().replace(/\.$/, ":"), ...asked)}\n\n` : paragraph;
  });
  return { ...page, prose: expanded.join("").trimEnd(), spine: { ...page.spine, owner_moments: moments } };
}

/** A moment in a line of the spine. It leaves out what the page's prose has said. */
export function shortForm(moment: string | OwnerMoment, prose: string): string {
  if (typeof moment === "string")
    return isBareId(moment) ? `turn to the owner here; this brief calls the moment \`${moment}\`` : moment;
  const { id, kind, wait, ...rest } = moment;
  const waits = wait ? ", then wait for the answer" : "";
  if (typeof rest.question !== "string") {
    const what = [kind ?? (id && "turn to the owner"), id && `(${id})`].filter(Boolean).join(" ") + waits;
    return [what, showValue(rest)].filter(Boolean).join("; ");
  }
  const { question, follow_up, options, consequences, why, recommendation, undo, ...foreign } = rest;
  const isAbove = prose.includes(quoted(question));
  const verb = kind === "inform" ? "tell them" : kind === "approve" ? "seek their approval" : "ask";
  const choices = consequences ?? options;
  return [
    `${verb}${isAbove ? " as above" : `: "${question}"`}${waits}.`,
    !isAbove && choices && `Options: ${showValue(choices)}`,
    !isAbove && follow_up && `Then ask: "${follow_up}"`,
    why && `Why: ${why}`,
    recommendation && `Recommend: ${recommendation}`,
    undo && `To undo: ${undo}`,
    showValue(foreign),
  ]
    .filter(Boolean)
    .join(" ");
}
