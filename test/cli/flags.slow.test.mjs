import { expect, test } from "vitest";
import { FLAG_CASES } from "./flag-cases.mjs";

test.for(Object.entries(FLAG_CASES))("%s", async ([key, check]) => {
  const words = key.split(" ");
  let wasGiven = false;
  const line = (...rest) => {
    wasGiven = true;
    return [...words, ...rest];
  };
  await check({
    line,
    withFlag: (folder, ...rest) => folder.json(...line(...rest)),
    without: (folder, ...rest) => folder.json(...words.slice(0, -1), ...rest),
  });
  expect(wasGiven).toBe(true);
});
