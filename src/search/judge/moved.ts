import { isBuiltIn } from "../../scoring/run/score.js";
import { medianOf, spreadOf } from "../../scoring/stats/noise.js";
import type { History } from "../ledger/history.js";
import type { Moved } from "../verdict.js";
import type { WholePair } from "./pairs.js";

const DEVIATIONS = 5;
/** A few repeats may hide much of a number's noise, so one that has any has to move by this share too. */
const LEAST_SHARE = 0.1;

/** The numbers that no check names, and that a result's runs put far beyond the noise of the base's. */
export function movedIn({ start, terms }: History, pairs: readonly WholePair[]): Moved[] | undefined {
  const runs = pairs.flatMap(({ all }) => (all ? [all] : []));
  const isChecked = (name: string) => isBuiltIn(name) || terms.conditions.some(({ address }) => address === name);
  const moved = Object.keys(runs[0]?.[0] ?? {})
    .filter((name) => !isChecked(name))
    .flatMap((name): Moved[] => {
      const [mine = [], theirs = []] = ([0, 1] as const).map((side) => runs.flatMap((pair) => pair[side][name] ?? []));
      const [from, to] = [medianOf(theirs), medianOf(mine)];
      const noise = Math.max(start.deviations?.[name] ?? 0, spreadOf(theirs).sd);
      const least = Math.max(DEVIATIONS * noise, Math.abs(from) * (noise > 0 ? LEAST_SHARE : 1e-9));
      return Math.abs(to - from) > least ? [[name, from, to]] : [];
    });
  return moved.length > 0 ? moved : undefined;
}
