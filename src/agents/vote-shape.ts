import * as z from "zod/mini";

/** A vote as a ledger holds it. It stands apart from `Vote`, since the library's types must not need zod. */
export const VOTE = z.looseObject({
  verdict: z.enum(["stands", "refuted", "unreadable"]),
  counterexample: z.string(),
  order: z.optional(z.string()),
});
