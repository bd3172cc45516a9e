import type { Change } from "../ledger/entries.js";
import { placeOf } from "../ledger/history.js";
import type { Turn } from "./judge-change.js";
import type { Step } from "./next.js";
import type { Night } from "./night.js";

/** Makes an earlier change again, with no worker. One that cannot be made is written down, and uses up no attempt. */
export async function replayChange(
  { journal, patience }: Pick<Night, "journal" | "patience">,
  { scorer }: Turn,
  { n, parent, replay: { commit, name, tried } }: Step & { kind: "replay" },
): Promise<Change | undefined> {
  const where = placeOf(journal.history, n, parent);
  const made = await scorer.use((evaluator) => evaluator.replay(commit, where));
  if (typeof made === "string") {
    await journal.write({ type: "unapplied", commit, name, reason: made });
    patience.onProgress?.(`The change of ${name} was not made again. ${made}`);
    return undefined;
  }
  const change = { n, parent: parent.n, ...made, tried, replays: { commit, name } };
  await journal.write({ type: "begun", n, parent: parent.n });
  await journal.write({ type: "unjudged", ...change });
  return change;
}
