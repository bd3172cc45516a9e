import type { History } from "../ledger/history.js";
import { changesOf, readPatches } from "./changes.js";
import { cutPatch, fairShare, showDiff } from "./show-diff.js";

/** In characters: for one attempt, and for all of a page's. */
const [ATTEMPT_ROOM, PAGE_ROOM] = [40_000, 3_000_000];
/** A binary or large file costs processes of its own, so several patches are worked on at once. */
const SIDE_BY_SIDE = 4;

/** Each attempt's diff from its parent. A commit is read once, however often the page is written. */
export class AttemptDiffs {
  readonly #read = new Map<string, string>();

  constructor(readonly folder: string) {}

  /** By commit, cut so that all fit on one page. A commit that this clone lacks is absent. */
  async of({ attempts }: History): Promise<Map<string, string>> {
    const commits = attempts.flatMap(({ commit }) => commit ?? []);
    const unread = commits.filter((commit) => !this.#read.has(commit));
    const patches = readPatches(this.folder, unread);
    const reader = async () => {
      for await (const [commit, patch] of patches)
        this.#read.set(commit, showDiff(await changesOf(this.folder, patch), ATTEMPT_ROOM));
    };
    await Promise.all(Array.from({ length: SIDE_BY_SIDE }, reader));
    const share = fairShare(
      commits.map((commit) => this.#read.get(commit)?.length ?? 0),
      PAGE_ROOM,
    );
    return new Map([...this.#read].map(([commit, diff]) => [commit, cutPatch(diff, share)]));
  }
}
