import { expect, test } from "vitest";
import { withCpuLimit } from "../../src/brief/kinds/cpu-limit.ts";

test("time in which the process does not run is not counted", () => {
  let tries = 0;
  const heldUpOnce = () => {
    if (++tries === 1) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    return "matched";
  };
  expect([withCpuLimit(heldUpOnce, "Simplify it.", 0.4), tries]).toEqual(["matched", 2]);
});
