// Two searches with a comparison, a rejection and a new sample between them. Never edit a sample: add a new one.
import { expect, test } from "vitest";
import { parsePlan } from "../src/index.ts";
import { readHistory } from "../src/search/ledger/ledger-file.ts";
import { errors, PLAN_PATH } from "./support/folder.ts";
import { thawHistory } from "./support/frozen.ts";

const historyIn = (project) => readHistory({ absolute: project.at(PLAN_PATH), path: PLAN_PATH });

test("the plan is still signed, with its comparison's record and outcome", async () => {
  const project = thawHistory("compared-run-1", "auto");
  const { record, probes } = parsePlan(project.read()).data;
  expect(errors(await project.done({ approved: true }))).toEqual([]);
  expect([record.compared.inputs > 0, probes.patches.trim.outcome]).toEqual([true, "comparison"]);
});

test("the later ledger knows what it took over, and what its result rests on", async () => {
  const project = thawHistory("compared-run-1", "auto");
  expect(historyIn(project)).toMatchObject({
    replays: [],
    attempts: [{ replays: { name: "attempt 5 of an earlier search" } }, {}],
  });
  expect((await project.call("report")).text).toMatch(
    /same results as the base on 50,000 inputs.*src\/shout.mjs: 2-3/s,
  );
});

test("the earlier ledger keeps its difference, and the changes that were and were not made again", () => {
  const project = thawHistory("compared-run-1", "auto");
  const history = historyIn(project.write({ "auto/q1/ledger.jsonl": project.read("auto/q1/ledger.1.jsonl") }));
  expect(history.attempts.map(({ status }) => status).join()).toBe(
    "differs,withdrawn,withdrawn,withdrawn,improved,discarded",
  );
  expect(history).toMatchObject({ replays: [], unapplied: [{ name: "attempt 4" }], best: { n: 5, score: 90 } });
  expect(history.attempts[0].difference.input).toEqual({ data: '" "' });
});
