import { firstCap } from "../agents/billing.js";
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

/** A new plan. It has a cap if its worker would be billed by use. */
export function skeleton(): string {
  const caps = Object.entries(firstCap({ host: "claude" })).map(([field, value]) => `${field}: ${value}\n`);
  return readTemplate("setup/plan.md").replace(/^budget_hours: .*\n/m, (line) => line + caps.join(""));
}

/** The skeleton's comments and blanks, and the first page's examples. Their words are no answer. */
export const templateText = (): string[] =>
  [
    ...skeleton().matchAll(/<!--(.*?)-->|<<(.*?)>>/gs),
    ...(wizardBrief().pages[0]?.prose.matchAll(/^## \w+\n\n(.+)/gm) ?? []),
  ].map(([, text, blank]) => text ?? blank ?? "");
