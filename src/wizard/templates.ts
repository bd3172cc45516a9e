import { type Brief, parseBrief } from "../brief/brief.js";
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

export const skeleton = (): string => readTemplate("setup/plan.md");

/** The skeleton's comments and blanks. Deleting the marks round one does not make it an answer. */
export const templateText = (): string[] =>
  [...skeleton().matchAll(/<!--(.*?)-->|<<(.*?)>>/gs)].map(([, comment, blank]) => comment ?? blank ?? "");
