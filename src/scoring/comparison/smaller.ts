import type { Json } from "./input.js";
import { ANY_SHAPE, FIXED, isRecord, type Shape } from "./shape.js";

const MOST_CUTS = 64;

/** The list less one stretch of it: each half, then each quarter, and so on down to single items. */
function shortened<T>(items: readonly T[]): T[][] {
  const shorter: T[][] = items.length > 0 ? [[]] : [];
  for (let size = items.length >> 1; size > 0 && items.length / size <= MOST_CUTS; size >>= 1)
    for (let at = 0; at < items.length; at += size) shorter.push(items.toSpliced(at, size));
  return shorter;
}

/** Simpler values of the same shape, each one step from this one. */
export function smallerThan(value: Json, shape: Shape = ANY_SHAPE): Json[] {
  if (typeof value === "string") return shape.isChoice ? [] : shortened([...value]).map((rest) => rest.join(""));
  if (typeof value === "number")
    return [0, 1, Math.trunc(value), Math.trunc(value / 10), Number(value.toFixed(1))].filter(
      (other) => Math.abs(other) < Math.abs(value),
    );
  if (Array.isArray(value)) {
    const within = (part: Json, at: number) =>
      smallerThan(part, shape.slots?.[at] ?? shape.item).map((smaller) => value.with(at, smaller));
    return [...(shape.item ? shortened(value) : []), ...(value.length > 12 ? [] : value.flatMap(within))];
  }
  if (!isRecord(value) || FIXED in value) return [];
  return Object.entries(value).flatMap(([key, part]) => {
    const { [key]: _, ...without } = value;
    const within = smallerThan(part, shape.members.get(key)).map((smaller) => ({ ...value, [key]: smaller }));
    return shape.isMap || shape.optional.includes(key) ? [without, ...within] : within;
  });
}
