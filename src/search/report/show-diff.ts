import { clip, count } from "../../core/wording.js";
import type { FileChange } from "./changes.js";

const MOST_FILES = 30;
/** A minified file is one line, which must not take all of the room. */
const LINE_CHARACTERS = 1000;

/** The largest size to which items can be cut so that together they fit in `room`. */
export function fairShare(sizes: readonly number[], room: number): number {
  let left = room;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const even = Math.floor(left / (sizes.length - index));
    if (size > even) return even;
    left -= size;
  }
  return room;
}

/** The start of a patch, in whole lines. */
export function cutPatch(patch: string, room: number): string {
  if (patch.length <= room) return patch;
  const end = patch.lastIndexOf("\n", room) + 1;
  return `${patch.slice(0, end)}[cut: ${count(patch.slice(end).split("\n").length - 1, "more line")}]\n`;
}

/** A diff for a person to read, of about `room` characters at most. Each file has its share, and each cut is marked. */
export function showDiff(changes: readonly FileChange[], room: number): string {
  const patches = changes.slice(0, MOST_FILES).map(({ patch, omitted }) => {
    const lines = patch.split("\n").map((line) => clip(line, LINE_CHARACTERS));
    return `${lines.join("\n")}${omitted ? `[not shown: ${omitted}]\n` : ""}`;
  });
  const share = fairShare(
    patches.map(({ length }) => length),
    room,
  );
  const rest = changes.length - patches.length;
  return `${patches.map((patch) => cutPatch(patch, share)).join("")}${rest > 0 ? `[cut: ${count(rest, "more file")}]\n` : ""}`;
}

/** Why there is no diff to show. */
export const lacksCommit = (commit: string): string =>
  `This clone lacks ${commit.slice(0, 12)}. Fetch refs/holdshort/* from the one where the search ran.`;
