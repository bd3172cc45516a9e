import { type Brief, findPage, parseBrief } from "../brief/brief.js";
import { readTemplate } from "../store/templates.js";

/** The build puts the parsed brief here, as JSON, which spares each call the parse. */
declare const WIZARD_BRIEF: string | undefined;

let brief: Brief | undefined;

/** The plan wizard's own brief. */
export function wizardBrief(): Brief {
  brief ??=
    typeof WIZARD_BRIEF === "string"
      ? (JSON.parse(WIZARD_BRIEF) as Brief)
      : parseBrief(readTemplate("setup/instructions.md"));
  return brief;
}

/** The number of the wizard's page with this id. */
export function stepOf(id: string): number {
  const page = findPage(wizardBrief(), id);
  if (!page) throw new Error(`The wizard's brief has no page ${id}.`);
  return page.step;
}

export const skeleton = (): string => readTemplate("setup/plan.md");

/** The skeleton's comments and blanks, and the first page's examples. Their words are no answer. */
export const templateText = (): string[] =>
  [
    ...skeleton().matchAll(/<!--(.*?)-->|<<(.*?)>>/gs),
    ...(wizardBrief().pages[0]?.prose.matchAll(/^## \w+\n\n(.+)/gm) ?? []),
  ].map(([, text, blank]) => text ?? blank ?? "");
