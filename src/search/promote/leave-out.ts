import type { Removal } from "./costs-nothing.js";
import type { Hunk } from "./hunks.js";

/** Whole files first, since one scoring may then rid us of many hunks. Then each hunk, the longest first. */
function candidatesOf(hunks: readonly Hunk[]): Hunk[][] {
  const files = [...new Set(hunks.map(({ path }) => path))].map((path) => hunks.filter((hunk) => hunk.path === path));
  const longest = hunks.toSorted((a, b) => b.patch.length - a.patch.length);
  return [...files.filter(({ length }) => length > 1), ...longest.map((hunk) => [hunk])];
}

export interface Remover {
  /** What it costs to go from the whole to `rest`. `gone` is what this step takes away. */
  costOf(rest: Hunk[], gone: Hunk[]): Promise<Removal>;
  canPay(): boolean;
}

/** Leaves out one hunk after another. `unsettled` counts those that stay without having been shown to matter. */
export async function leaveOut(hunks: readonly Hunk[], remover: Remover): Promise<{ kept: Hunk[]; unsettled: number }> {
  let kept = [...hunks];
  const needed = new Set<Hunk>();
  for (let round = candidatesOf(hunks); round.length > 0; ) {
    /** Those whose removal broke something, with how many hunks were kept at the time. */
    const broke: [Hunk[], number][] = [];
    for (const candidate of round) {
      const gone = candidate.filter((hunk) => kept.includes(hunk));
      const rest = kept.filter((hunk) => !gone.includes(hunk));
      // With nothing left it would be the base, which is known to be worse.
      if (gone.length === 0 || rest.length === 0 || !remover.canPay()) continue;
      const removal = await remover.costOf(rest, gone);
      if (removal === "free") kept = rest;
      if (removal === "breaks") broke.push([gone, kept.length]);
      if (gone.length === 1 && removal !== "unknown") for (const hunk of gone) needed.add(hunk);
    }
    // A helper cannot go before its last caller has, so it is tried again once something else has gone.
    round = broke.filter(([, then]) => then > kept.length).map(([gone]) => gone);
  }
  return { kept, unsettled: kept.length === 1 ? 0 : kept.filter((hunk) => !needed.has(hunk)).length };
}
