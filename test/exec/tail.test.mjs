import { expect, test } from "vitest";
import { Tail } from "../../src/exec/tail.ts";

test("a line that the cut went through is dropped, not read as another name", () => {
  const tail = new Tail(16);
  for (const part of ["val_", "loss: 9\nac", "c: 0.5\n"]) tail.add(Buffer.from(part));
  expect(tail.text()).toBe("acc: 0.5\n");
});
