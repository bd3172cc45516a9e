import { usageFault } from "../core/fault.js";
import type { Options } from "../core/options.js";
import { type Result, respond } from "../core/result.js";
import { quote } from "../core/wording.js";
import { readTemplate } from "../store/templates.js";

export type ScorerKind = "js" | "python" | "program" | "model";

const TEMPLATES = new Map([
  ...["js", "javascript", "node", "ts", "typescript"].map((name) => [name, "score.mjs"] as const),
  ...["python", "py"].map((name) => [name, "score.py"] as const),
  ["program", "program.mjs"],
  ["model", "model.py"],
]);

/** A short scorer that is hard to fool, to copy and adapt. With `compare`, a driver for the comparison. */
export function scorerTemplate(
  options: Options & { language: ScorerKind; compare?: boolean },
): Promise<Result<{ name: string; source: string }>> {
  return respond("scorer", options, async () => {
    const template = TEMPLATES.get(options.language.toLowerCase());
    if (!template)
      throw usageFault(
        `There is no scorer to copy for ${quote(options.language)}.`,
        "Ask for `js` or `python` to time a function, `program` to time a command in any language, or `model`.",
      );
    if (options.compare && !template.startsWith("score."))
      throw usageFault(
        "A driver for the comparison comes only in `js` and `python`.",
        "A program needs none: write `compare: ./tool $HOLDSHORT_INPUT`. A better model is meant to differ.",
      );
    const name = template.replace(/^\w+/, options.compare ? "compare" : "score");
    const source = readTemplate(`scorers/${options.compare ? name : template}`);
    return { data: { name, source }, text: source.trimEnd() };
  });
}
