import { printable } from "../core/printable.js";
import { clip, oneLine } from "../core/wording.js";
import type { Attempt, Status } from "./entries.js";
import { type History, lineageOf } from "./history.js";

const NOTE_CHARACTERS = 120;

/**
 * How each kind of dead end ended. An attempt's own reason is never used, since that may hold held-out numbers.
 * A worker that failed says nothing of its idea.
 */
const ENDINGS: Partial<Record<Status, string>> = {
  "no-gain": "no gain",
  overfit: "overfit",
  suspect: "held back by the audit",
  withdrawn: "rejected by the owner",
  refuted: "refuted",
  rejected: "rejected by the scorer",
  invalid: "broke a control",
  discarded: "changed frozen files",
};

/** What a search tried in vain, oldest first and each note once. A note stands in code marks that it cannot close. */
export function deadEndNotes(history: History): string[] {
  const line = lineageOf(history, history.best?.n ?? 0);
  const endingOf = ({ n, status }: Attempt) => {
    const final = history.finals.get(n);
    return status === "improved" && final && !final.confirmed && !final.unpaid ? "did not hold up" : ENDINGS[status];
  };
  const ends = new Map<string, string>();
  for (const attempt of history.attempts) {
    const { tried } = attempt;
    const ending = endingOf(attempt);
    // An idea that failed once and then won is no dead end.
    if (!tried || !ending || line.some((won) => won.tried === tried)) continue;
    const note = clip(printable(oneLine(tried)).replaceAll("`", "'"), NOTE_CHARACTERS);
    ends.delete(note.toLowerCase());
    ends.set(note.toLowerCase(), `\`${note}\` (${ending})`);
  }
  return [...ends.values()];
}
