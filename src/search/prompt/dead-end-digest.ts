import { clip, count } from "../../core/wording.js";
import type { DeadEnd } from "./dead-end.js";

/** A shorter note would tell a worker nothing. */
const [SHORTEST, LONGEST] = [24, 120];

/** Notes that open alike would all be cut to the same words, so only the first keeps its opening. */
function withoutSharedOpenings(ends: readonly DeadEnd[]): DeadEnd[] {
  const firstWith = new Map<string, string>();
  return ends.map((end) => {
    const openings = [...end.note.slice(0, LONGEST).matchAll(/ /g)].map(({ index }) => end.note.slice(0, index + 1));
    const shared = openings.findLast((opening) => (firstWith.get(opening) ?? end.note) !== end.note) ?? "";
    for (const opening of openings) if (!firstWith.has(opening)) firstWith.set(opening, end.note);
    return shared.length < SHORTEST / 2 ? end : { ...end, note: `…${end.note.slice(shared.length)}` };
  });
}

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
export function deadEndDigest(all: readonly DeadEnd[], room: number): string {
  const uncut = listed(all, LONGEST).join("\n") || "- none";
  if (uncut.length <= room) return uncut;
  const ends = withoutSharedOpenings(all);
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
