import { setTimeout as sleep } from "node:timers/promises";

/** The machine's clocks, in seconds. Waits and budgets read them only here, so that a test can move them. */
export const time = {
  steady: (): number => performance.now() / 1000,
  wall: (): number => Date.now() / 1000,
  sleep: (seconds: number, signal?: AbortSignal): Promise<void> => sleep(seconds * 1000 + 1, undefined, { signal }),
};

/** The time as a budget counts it, in seconds. */
export interface Clock {
  /** Leaves out each suspension of the machine. Only differences mean anything. */
  now(): number;
  sleep(seconds: number, signal: AbortSignal): Promise<void>;
}

export const systemClock: Clock = {
  now: () => awake().seconds,
  sleep: (seconds, signal) => time.sleep(seconds, signal),
};

/** We look every second, so a gap this long means that the machine was suspended, or this process stopped. */
const GAP_SECONDS = 60;

let last: { steady: number; wall: number } | undefined;
let [asleep, suspensions] = [0, 0];

/** Seconds that leave out each suspension, and how many of those there have been. Only differences mean anything. */
export function awake(): { seconds: number; suspensions: number } {
  if (!last) setInterval(awake, 1000).unref();
  const now = { steady: time.steady(), wall: time.wall() };
  // On Linux the steady clock stands still meanwhile, and only the wall clock shows the gap.
  if (last && Math.max(now.steady - last.steady, now.wall - last.wall) > GAP_SECONDS) {
    asleep += now.steady - last.steady;
    suspensions++;
  }
  last = now;
  return { seconds: now.steady - asleep, suspensions };
}
