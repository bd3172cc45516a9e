import { type Brief, parseBrief } from "../brief/brief.js";
import { readTemplate } from "../system/templates.js";

let brief: Brief | undefined;

/** The plan wizard's own brief. */
export function wizardBrief(): Brief {
  brief ??= parseBrief(readTemplate("setup/instructions.md"));
  return brief;
}

export const skeleton = (): string => readTemplate("setup/plan.md");

/** The skeleton's comments and blanks. Deleting the marks round one does not make it an answer. */
export const legends = (): string[] =>
  [...skeleton().matchAll(/<!--(.*?)-->|<<(.*?)>>/gs)].map(([, comment, blank]) => comment ?? blank ?? "");
