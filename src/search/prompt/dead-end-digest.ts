import { clip, count } from "../../core/wording.js";
import type { DeadEnd } from "./dead-end.js";

/** A shorter note would tell a worker nothing. */
const [SHORTEST, LONGEST] = [24, 120];

function listed(ends: readonly DeadEnd[], each: number): string[] {
  const byEnding = new Map<string, Map<string, number>>();
  for (const end of ends) {
    const notes = byEnding.get(end.ending) ?? new Map<string, number>();
    const note = clip(end.note.replace(/\.$/, ""), each);
    byEnding.set(end.ending, notes.set(note, (notes.get(note) ?? 0) + 1));
  }
  return [...byEnding].map(([ending, notes]) => {
    const said = [...notes].map(([note, times]) => (times > 1 ? `${note} (${times} times)` : note));
    return `- ${ending}: ${said.join("; ")}`;
  });
}

/** All these dead ends in `room` characters. Notes are cut shorter until they fit; after that, the last are only counted. */
export function deadEndDigest(ends: readonly DeadEnd[], room: number): string {
  if (ends.length === 0) return "- none";
  for (let each = LONGEST; each >= SHORTEST; each -= 8) {
    const whole = listed(ends, each).join("\n");
    if (whole.length <= room) return whole;
  }
  // A worker's note is worth more than a reason.
  const ordered = ends.toSorted((a, b) => Number(b.isClaim) - Number(a.isClaim));
  for (let kept = ends.length - 1; ; kept = Math.floor(kept * 0.95)) {
    const rest = `- and ${count(ends.length - kept, "other dead end")}`;
    const part = [...listed(ordered.slice(0, kept), SHORTEST), rest].join("\n");
    if (part.length <= room || kept === 0) return part;
  }
}
