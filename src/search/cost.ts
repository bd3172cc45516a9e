import type { History } from "./history.js";

/** What the agents have cost so far, in dollars. Undefined when no host has said: unknown is not zero. */
export function totalCost({ attempts }: History): number | undefined {
  const known = attempts.flatMap(({ costUsd }) => costUsd ?? []);
  return known.length > 0 ? known.reduce((sum, cost) => sum + cost) : undefined;
}

export const showDollars = (dollars: number): string => `$${dollars.toFixed(2)}`;
