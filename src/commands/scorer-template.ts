import { usageFault } from "../core/fault.js";
import type { Options } from "../core/options.js";
import { type Result, respond } from "../core/result.js";
import { quote } from "../core/wording.js";
import { readTemplate } from "../store/templates.js";

const ENDINGS = new Map([
  ...["js", "javascript", "node", "ts", "typescript"].map((name) => [name, "mjs"] as const),
  ...["python", "py"].map((name) => [name, "py"] as const),
]);

/** A short scorer that is hard to fool, to copy and adapt. With `compare`, a driver for the comparison. */
export function scorerTemplate(
  options: Options & { language: "js" | "python"; compare?: boolean },
): Promise<Result<{ name: string; source: string }>> {
  return respond("scorer", options, async () => {
    const ending = ENDINGS.get(options.language.toLowerCase());
    if (!ending)
      throw usageFault(
        `There is no scorer to copy for ${quote(options.language)}.`,
        "Ask for `js` or `python`. Either shows the form for any language.",
      );
    const name = `${options.compare ? "compare" : "score"}.${ending}`;
    const source = readTemplate(`scorers/${name}`);
    return { data: { name, source }, text: source.trimEnd() };
  });
}
