import { usageFault } from "../core/fault.js";
import type { Options } from "../core/options.js";
import { type Result, respond } from "../core/result.js";
import { quote } from "../core/wording.js";
import { readTemplate } from "../store/templates.js";

const FILES = new Map([
  ...["js", "javascript", "node", "ts", "typescript"].map((name) => [name, "score.mjs"] as const),
  ...["python", "py"].map((name) => [name, "score.py"] as const),
]);

/** A short scorer that is hard to fool, to copy and adapt. */
export function scorerTemplate(
  options: Options & { language: "js" | "python" },
): Promise<Result<{ name: string; source: string }>> {
  return respond("scorer", options, async () => {
    const name = FILES.get(options.language.toLowerCase());
    if (!name)
      throw usageFault(
        `There is no scorer to copy for ${quote(options.language)}.`,
        "Ask for `js` or `python`. Either shows the form for any language.",
      );
    const source = readTemplate(`scorers/${name}`);
    return { data: { name, source }, text: source.trimEnd() };
  });
}
