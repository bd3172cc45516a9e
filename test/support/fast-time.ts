import { onTestFinished, vi } from "vitest";
import { awake, time } from "../../src/exec/time.ts";

/** Clocks never go back, so what one test skipped stays skipped for the next. */
let skipped = 0;
const { steady, wall } = time;
Object.assign(time, { steady: () => steady() + skipped, wall: () => wall() + skipped });

/** The clocks jump, as they do for a machine that was suspended. */
export function suspendFor(seconds: number): void {
  skipped += seconds;
}

/** For this test, waits pass at once, and count against budgets. Returns their lengths. `onWait` is told how many there were. */
export function skipWaits(onWait: (count: number) => void = () => {}): number[] {
  const waits: number[] = [];
  const spy = vi.spyOn(time, "sleep").mockImplementation(async (seconds) => {
    // In steps, or it would be taken for a suspension.
    for (let left = seconds; left > 0; left -= 10) {
      skipped += Math.min(10, left);
      awake();
    }
    onWait(waits.push(seconds));
  });
  onTestFinished(() => spy.mockRestore());
  return waits;
}
