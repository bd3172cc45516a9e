import { expect, test } from "vitest";
import { importsOf } from "../../src/scoring/inputs/script-imports.ts";
import { errors } from "../support/folder.ts";
import { draft, proven } from "../support/sample.ts";

const GOAL = /A rewritten report .*/;

test.for([
  ["A rewritten parser returns the same records from the sample logs in much less time.", true],
  ["A rewritten parser returns the same records from our nginx logs in much less time.", false],
])("the goal %j is refused as the page's example: %s", async ([goal, isRefused]) => {
  expect(errors(await draft([[GOAL, goal]]).done()).includes("goal")).toBe(isRefused);
});

test("a rejection shows the reviewer's reason", async () => {
  const project = await (await proven()).review(
    "- verdict:: rejected\n- cause:: cannot-discriminate\n- reason:: There is only one month.",
  );
  expect((await project.call("begin")).text).toContain("Their reason: There is only one month.");
});

test("each module of one Python import is followed", () => {
  const found = importsOf("score.py", "import os, judge as j, lib.sums  # and more\n", {
    paths: ["judge.py", "lib/sums.py", "j.py"],
  });
  expect(found.map(({ path }) => path)).toEqual(["judge.py", "lib/sums.py"]);
});
