import type { Caller } from "../../core/caller.js";
import { diagnose, error } from "../../core/diagnostic.js";
import { printable } from "../../core/printable.js";
import type { Refusal } from "../../core/result.js";

/** How a command gets a person's consent. With neither member, it shows what it would do and stops. */
export interface Consent {
  /** Consent is given beforehand. */
  yes?: boolean;
  /** Shows the preview, asks the question, and resolves to the answer. */
  confirm?: (preview: string, question: string) => Promise<boolean>;
}

interface Request {
  /** The check under which a "no" is reported. */
  check: string;
  preview: string;
  question: string;
  /** Who does what, as in "The owner signs". */
  who: string;
}

/** Resolves to a refusal when consent is not given. */
export async function obtainConsent({ yes, confirm }: Consent, request: Request): Promise<Refusal<never> | undefined> {
  if (yes || (await confirm?.(printable(request.preview), request.question))) return undefined;
  if (confirm) {
    const no = error("The answer was not yes, so nothing was done.", "Run the command again when you are ready.");
    return { diagnostics: [diagnose(request.check, no)] };
  }
  const fix = `${request.who} in a terminal, or adds \`--yes\`.`;
  const unasked = error("There is no terminal to ask on, so nothing was done.", fix);
  return { diagnostics: [diagnose("usage", unasked)], before: request.preview };
}

/** Consent to start agents. With `yes`, the preview is still shown before anything is spent. */
export async function consentToStart(
  options: Consent & Caller,
  request: Omit<Request, "question">,
): Promise<Refusal<never> | undefined> {
  if (options.yes) options.onProgress?.(printable(request.preview));
  return obtainConsent(options, { ...request, question: "Start?" });
}
