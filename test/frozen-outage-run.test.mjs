// Costs, caps, repeats, outages and votes, as they were first stored. Never edit a sample: add a new one.
import { expect, test } from "vitest";
import { readHistory } from "../src/search/ledger/ledger-file.ts";
import { statuses } from "./search/support.mjs";
import { PLAN_PATH } from "./support/folder.ts";
import { thawFiles } from "./support/frozen.ts";

const sample = (name) => thawFiles(name).init().commit();
const historyIn = (project) => readHistory({ absolute: project.at(PLAN_PATH), path: PLAN_PATH });

test("a ledger with costs, a repeat and an unjudged attempt opens whole", async () => {
  const project = sample("outage-run-1");
  const result = await project.call("status");
  expect([statuses(result), result.data]).toMatchObject([
    ["improved", "no-gain", "discarded", "improved"],
    { stop: "scorer-down", best: { attempt: 4, score: 90 }, costUsd: 7.5, tokens: 5000 },
  ]);
  expect(result.text).toContain("That leaves out 1 call");
  expect(historyIn(project)).toMatchObject({
    terms: { budgetUsd: 20, budgetTokens: 50000, stall: 8 },
    attempts: [{ dropped: ["out.prof"], costUsd: 1.5 }, {}, { repeats: 2 }, { cutAt: "time" }],
    unjudged: [{ n: 5, parent: 4, tried: "an index" }],
  });
});

test("a ledger with a voided verdict and half a hearing opens whole", () =>
  expect(historyIn(sample("hearing-run-1"))).toMatchObject({
    attempts: [{ n: 1, status: "improved" }],
    best: { n: 1, score: 109 },
    unjudged: [{ n: 2, parent: 1 }],
    votes: [
      { n: 1, seat: 1 },
      { n: 1, seat: 2 },
      { n: 2, seat: 1, vote: { verdict: "stands" } },
    ],
  }));
