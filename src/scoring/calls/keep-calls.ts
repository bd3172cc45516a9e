import { homedir, tmpdir } from "node:os";
import { sha256 } from "../../core/digest.js";
import type { Workspace } from "../../workspace/workspace.js";
import { inAscii } from "../comparison/input.js";
import { type CallEvent, callsOf } from "./record.js";

const [MOST_CALLS, MOST_BYTES, LARGEST] = [200, 250_000, 100_000];

export interface KeptCall {
  line: string;
  /** How often it was seen. */
  weight: number;
}

/** How many calls were not stored, for each cause. */
export type Unstored = Map<string, number>;

export const tally = (counts: Map<string, number>, key: string, more = 1) =>
  counts.set(key, (counts.get(key) ?? 0) + more);

/** A fair pick of the recorded calls, small enough to commit, and with no path of this machine. */
export function keepCalls(events: readonly CallEvent[], name: string, { folder, home, source }: Workspace) {
  const unstored: Unstored = new Map();
  for (const { unstorable } of events) if (unstorable) tally(unstored, unstorable);
  const places = [home, source.top, `${homedir()}/`, `${tmpdir()}/`]
    .filter(({ length }) => length > 2)
    .map((path) => inAscii(JSON.stringify(path)).slice(1, -1));
  const weights = new Map<string, number>();
  const calls = callsOf(events, name);
  for (const call of calls) {
    const line = inAscii(JSON.stringify(call).replaceAll(JSON.stringify(folder).slice(1, -1), "."));
    if (line.length > LARGEST) tally(unstored, `more than ${LARGEST / 1000} kB`);
    else if (places.some((place) => line.includes(place))) tally(unstored, "a path of this machine");
    else tally(weights, line);
  }
  // The order of the digests is as good as chance, and the same each time.
  const shuffled = [...weights]
    .map(([line, weight]) => ({ line, weight, key: sha256(line) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  const kept: KeptCall[] = [];
  let room = MOST_BYTES;
  for (const { line, weight } of shuffled) {
    if (kept.length >= MOST_CALLS || line.length > room) continue;
    kept.push({ line, weight });
    room -= line.length;
  }
  return { kept, unstored, different: weights.size };
}
