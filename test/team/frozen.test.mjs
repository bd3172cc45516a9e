// Plans in a package, as they were first stored. Never edit the samples: add new ones.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { errors } from "../support/folder.ts";
import { thawHistory } from "../support/frozen.ts";

const thaw = (sample, plan = "plan.md") =>
  thawHistory(sample).commit({ "app/auto/q1/plan.md": readFileSync(`test/frozen/${sample}/${plan}`) });
const failing = async (top) => errors(await top.done({ approved: true, live: true }));

test("the first release's record stays fresh, and measuring it again keeps its signature and adds the lock files", async () => {
  const top = thaw("package-plan-1").commit({ "package-lock.json": "[]" });
  expect(await failing(top)).toEqual([]);
  await top.commit({ "app/README.md": "" }).call("baseline", { plan: "app/auto/q1" });
  expect(await failing(top.commit())).toEqual([]);
  expect(await failing(top.commit({ "package-lock.json": "{}" }))).toEqual(["baseline-fresh"]);
});

test("relative limits, a test, `depends` and a continued record keep their digests", async () => {
  const top = thaw("team-plan-1");
  expect(await failing(top)).toEqual([]);
  await top.commit({ "app/src/notes.sh": "" }).call("baseline", { plan: "app/auto/q1" });
  expect(await failing(top)).toEqual([]);
  expect(await failing(top.commit({ "lib/scale.sh": "SCALE=2" }))).toEqual(["baseline-fresh"]);
});

test("a guard still guards, and a plan that was closed unsigned stays closed", async () => {
  const top = thaw("team-plan-1", "guarded.md");
  expect(await failing(top)).toEqual(["guard"]);
  expect(await failing(top.commit({ "app/src/report.sh": "QUERIES=50\nRSS=500\n" }))).toEqual([]);
  expect((await thaw("team-plan-1", "closed-unsigned.md").done()).data.plans).toMatchObject([{ closed: true }]);
});
