import { isError, type Problem } from "../core/diagnostic.js";
import { renderTemplate } from "./commands.js";
import type { Outcome } from "./gate.js";
import type { OwnBrief } from "./own-brief.js";
import { fillText } from "./parameters/slots.js";

/**
 * A failed check with the brief's own `message` and `fix`. What was found stays below the message: "It runs as root"
 * alone would mislead when the file is absent or unreadable.
 */
export function inOwnWords(
  outcome: Outcome,
  words: { message?: string; fix?: string },
  { formatCommand, values }: OwnBrief,
): Outcome {
  const [message, fix] = [words.message, words.fix].map(
    (text) => text && fillText(renderTemplate(text.trim(), formatCommand), values),
  );
  const reworded = (problem: Problem): Problem => ({
    ...problem,
    ...(message && { message: `${message}\n${problem.message}` }),
    ...(fix && { fix }),
  });
  return { ...outcome, diagnostics: outcome.diagnostics.map((found) => (isError(found) ? reworded(found) : found)) };
}
