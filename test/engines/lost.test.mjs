import { expect, test } from "vitest";
import { lostEverywhere } from "../../src/engines/lost.ts";

test("a noisy control that is relative to the base is listed as lost", () => {
  const control = {
    comparison: { address: "ms", op: "<=", limit: 11, relative: { factor: 1.1, offset: 0 } },
    control: true,
    fields: [],
  };
  const lost = (paired) =>
    lostEverywhere({ verifiables: [{ ...control, paired }], settings: {}, fields: new Map() }).join();
  expect([lost(true), lost(false)]).toEqual([
    expect.stringContaining("`ms <= 1.1 * base (11)`"),
    expect.not.stringContaining("ms <="),
  ]);
});
