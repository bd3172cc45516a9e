// Costs, caps, repeats and an outage, as they were first stored. Never edit the sample: add a new one.
import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { readHistory } from "../src/search/ledger/ledger-file.ts";
import { statuses } from "./search/support.mjs";
import { Folder, PLAN_PATH } from "./support/folder.mjs";

test("a ledger with costs, a repeat and an unjudged attempt opens whole", async () => {
  const project = new Folder();
  cpSync("test/frozen/outage-run-1", project.path, { recursive: true });
  const result = await project.init().commit().call("status");
  expect([statuses(result), result.data]).toMatchObject([
    ["improved", "no-gain", "discarded", "improved"],
    { stop: "scorer-down", best: { attempt: 4, score: 90 }, costUsd: 7.5, tokens: 5000 },
  ]);
  expect(result.text).toContain("That leaves out 1 call");
  expect(readHistory({ absolute: project.at(PLAN_PATH), path: PLAN_PATH })).toMatchObject({
    terms: { budgetUsd: 20, budgetTokens: 50000, stall: 8 },
    attempts: [{ dropped: ["out.prof"], costUsd: 1.5 }, {}, { repeats: 2 }, { cutAt: "time" }],
    unjudged: [{ n: 5, parent: 4, tried: "an index" }],
  });
});
