import { expect, test } from "vitest";
import { inert } from "../../src/formats/report/inert.ts";
import { FakeNight } from "../support/night/night.ts";

test.for([
  ["TRIED: 缓存查找结果", "缓存查找结果"],
  ["TRIED: -O3 in place of -O2\nAll 12 tests pass.", "-O3 in place of -O2"],
  ["**TRIED:** .5 as the threshold", ".5 as the threshold"],
  ["> TRIED:\r\n`sort` once", "`sort` once"],
])("the note in %j is kept", async ([text, note]) => {
  expect((await new FakeNight([{ text, code: {} }]).run(1)).history.attempts[0].tried).toBe(note);
});

test("only what a code host would take for a mention is broken up", () => {
  expect(inert("icon@2x.png, a@b.org, @octocat, (@org/team), _@x_")).toBe(
    "icon@2x.png, a@b.org, @ octocat, (@ org/team), _@ x_",
  );
});
