import { clip, count } from "../core/wording.js";
import type { Attempt } from "./entries.js";
import type { History } from "./history.js";

/** A shorter note would tell a worker nothing. */
const [SHORTEST, LONGEST] = [24, 120];

/** The worker's own note or, failing that, the reason. What the held-out scorer said would let later workers fit that too. */
const noteOn = ({ tried, reason, status }: Attempt) => tried ?? (status === "overfit" ? "no note" : reason);

/** Whether an attempt's idea was tried, and led nowhere. */
export function isDeadEnd({ finals }: History, { n, status, repeats, unsettled }: Attempt): boolean {
  const final = finals.get(n);
  if (status === "improved") return final?.confirmed === false && !final.unpaid && !final.unsettled;
  return status !== "failed" && !repeats && !unsettled;
}

function listed(attempts: readonly Attempt[], each: number): string[] {
  const byStatus = new Map<string, Map<string, number>>();
  for (const attempt of attempts) {
    const status = attempt.status === "improved" ? "did not hold" : attempt.status;
    const notes = byStatus.get(status) ?? new Map<string, number>();
    const note = clip(noteOn(attempt).replace(/\.$/, ""), each);
    byStatus.set(status, notes.set(note, (notes.get(note) ?? 0) + 1));
  }
  return [...byStatus].map(([status, notes]) => {
    const said = [...notes].map(([note, times]) => (times > 1 ? `${note} (${times} times)` : note));
    return `- ${status}: ${said.join("; ")}`;
  });
}

/** All these attempts in `room` characters. Notes are cut shorter until they fit; after that, the last are only counted. */
export function deadEndDigest(attempts: readonly Attempt[], room: number): string {
  if (attempts.length === 0) return "- none";
  for (let each = LONGEST; each >= SHORTEST; each -= 8) {
    const whole = listed(attempts, each).join("\n");
    if (whole.length <= room) return whole;
  }
  // A worker's note is worth more than a reason.
  const ordered = attempts.toSorted((a, b) => Number(!a.tried) - Number(!b.tried));
  for (let kept = attempts.length - 1; ; kept = Math.floor(kept * 0.95)) {
    const rest = `- and ${count(attempts.length - kept, "other dead end")}`;
    const part = [...listed(ordered.slice(0, kept), SHORTEST), rest].join("\n");
    if (part.length <= room || kept === 0) return part;
  }
}
