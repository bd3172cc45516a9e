// A built plan with a v3 stamp, gains that were joined, and one that `try --keep` added. Never edit a sample: add a new one.
import { expect, test } from "vitest";
import { errors } from "./support/folder.ts";
import { thawHistory } from "./support/frozen.ts";

test("the plan is still signed, and its stamp still covers the scorer's code", async () => {
  const project = thawHistory("joined-run-1", "auto");
  expect(errors(await project.done({ approved: true, probed: true, live: true }))).toEqual([]);
  await project.commit({ "score.sh": `${project.read("score.sh")}: gutted\n` }).call("baseline");
  expect(errors(await project.done({ approved: true }))).toEqual(["review", "approval"]);
});

test("the ledger keeps each step, and goes on from the last", async () => {
  const { data } = await thawHistory("joined-run-1", "auto").call("run", { yes: true, attempts: 7 });
  expect(data.attempts.map(({ n, parent, score }) => [n, parent, score])).toEqual([
    [1, 0, 110],
    [2, 0, 100],
    [3, 1, 107],
    [4, 2, 80],
    [5, 2, 90],
    [6, 4, 70],
    [7, 6, 103],
  ]);
});
