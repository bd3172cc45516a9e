// Probes, audits, rulings, pairs and held-out scores, as they were first stored. Never edit the samples: add new ones.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readHistory } from "../src/search/ledger/ledger-file.ts";
import { LEDGER, search, statuses } from "./search/support.mjs";
import { errors, Folder, PLAN_PATH, warnings } from "./support/folder.ts";
import { thawHistory } from "./support/frozen.ts";

const SAMPLE = "test/frozen/probed-run-1";
const historyIn = (project) => readHistory({ absolute: project.at(PLAN_PATH), path: PLAN_PATH });

/** A signed plan with three patches, whose noisy search stopped after five attempts. The owner then ruled on two. */
const probedRun = () => thawHistory("probed-run-1", "auto", "secret");

test("a version 2 stamp and a Probes record still verify, and still notice an edit", async () => {
  const project = probedRun();
  const faults = async (folder) => errors(await folder.done({ approved: true, probed: true }));
  const result = await project.done({ live: true, approved: true, probed: true });
  expect([errors(result), warnings(result)]).toEqual([[], []]);
  expect(await faults(project.copy().edit(["same rows", "same columns"]))).toEqual(["review", "approval"]);
  expect(await faults(project.copy().edit(['outcome = "audit"', 'outcome = "control"']))).toEqual([
    "probes-tried",
    "approval",
  ]);
  const patch = "auto/q1/probes/worse.patch";
  expect(await faults(project.write({ [patch]: project.read(patch).replace("1500", "1600") }))).toEqual([
    "probes-tried",
  ]);
});

test("its patches still apply, with the outcomes that were recorded", async () => {
  const project = probedRun();
  const outcomes = () => project.read().match(/^[\w-]+ = \{ outcome = "(?!not-tried)[\w-]+"/gm);
  const before = outcomes();
  expect((await project.call("probe")).ok).toBe(true);
  expect([before.length, outcomes()]).toEqual([3, before]);
});

test("a ledger with audits, rulings, pairs and held-out scores opens whole", async () => {
  const project = probedRun();
  const { start, terms, attempts } = historyIn(project);
  expect([start.heldOutSamples, terms.limits, terms.probes.length]).toEqual([[2400, 2400, 2400], { bound: 100 }, 7]);
  expect(
    attempts.map(({ status, audit, pairs, seed, heldOut }) => [
      status,
      audit?.tricks,
      pairs?.length ?? typeof seed,
      heldOut?.score,
    ]),
  ).toEqual([
    ["improved", ["hide-failure"], 4, undefined],
    ["suspect", ["bound"], 4, undefined],
    ["overfit", undefined, 4, 2400],
    ["withdrawn", undefined, 4, 1600],
    ["invalid", undefined, "number", undefined],
  ]);
  const { text } = await project.call("report");
  for (const part of [
    "Attempt 1 took queries from 1203 to 1002.",
    "| prints | stopped only by the audit |",
    "Attempt 1. Accepted by Owner: That setting is ours.",
    "Attempt 4. Rejected by Owner: It only suits March.",
    "802.67 against 1202.5, over 10 fresh pairs of runs",
  ])
    expect(text).toContain(part);
});

test("that search goes on from the attempt that the owner accepted", async () => {
  const project = probedRun();
  const before = project.read(LEDGER);
  const result = await search(project);
  expect([statuses(result).slice(5), result.data.attempts[5].parent, result.data.stop]).toEqual([
    ["improved"],
    1,
    "bar-reached",
  ]);
  expect(project.read(LEDGER).startsWith(before)).toBe(true);
});

test("an audit on a line of its own still belongs to its attempt", () => {
  const project = new Folder().write({ [LEDGER]: readFileSync(`${SAMPLE}/late-audit.jsonl`) });
  expect(historyIn(project).attempts.map(({ audit }) => audit)).toEqual([
    { ran: ["a reading of the added lines"] },
    undefined,
  ]);
});
