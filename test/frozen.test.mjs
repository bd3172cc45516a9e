// What users stored must open in every later release. Never edit the files under frozen/: add new ones.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { canonicalJson, digest } from "../src/core/digest.ts";
import { canonicalTextV1 } from "../src/plan/version-1.ts";
import { errors, Folder, warnings } from "./support/folder.ts";
import { thawFiles, thawHistory } from "./support/frozen.ts";

test("a format 1 plan keeps its seal, inputs, review, override and stamp", async () => {
  const result = await thawFiles("plan-1").init().commit().done({ live: true, approved: true });
  expect([errors(result), warnings(result)]).toEqual([[], ["scorer-frozen"]]);
});

test("a version 1 digest is SHA-256 over canonical JSON", () => {
  const value = { b: [1.5, "é", { z: null, a: undefined }], a: 8.1e1 };
  const json = '{"a":81,"b":[1.5,"é",{"z":null}]}';
  expect([canonicalJson(value), digest(value, 1)]).toEqual([
    json,
    `v1:${createHash("sha256").update(json).digest("hex")}`,
  ]);
});

test("version 1 prose drops its spelling and nothing else", () => {
  expect(canonicalTextV1(" **It’s**\n `2\\*3` — _e\u0301_ * “x”… <= Y ")).toBe("It's 2×3 - é × 'x'... <= Y");
});

/** A signed plan, full of marks, whose search the first release stopped after two attempts. */
const halfRun = () => thawHistory("half-run-1", "auto", "data");

test("version 1 digests of marked-up text still verify, and still notice an edit", async () => {
  const project = halfRun();
  const result = await project.done({ live: true, approved: true });
  expect([errors(result), warnings(result)]).toEqual([[], ["scorer-responds", "review"]]);
  expect(errors(await project.edit(["no credits", "few credits"]).done({ approved: true }))).toEqual([
    "review",
    "approval",
  ]);
});

test("a half-run version 1 ledger goes on from its best attempt", async () => {
  const project = halfRun();
  const before = project.read("auto/q1/ledger.jsonl");
  const { data, diagnostics } = await project.call("run", { yes: true });
  expect([diagnostics, data.stop, data.attempts.map(({ parent, score }) => [parent, score])]).toEqual([
    [],
    "bar-reached",
    [
      [0, 90],
      [1, 100],
      [1, 40],
    ],
  ]);
  expect(project.read("auto/q1/ledger.jsonl").startsWith(before)).toBe(true);
});

test("version 1 overrides outlast a new measurement, and signing again writes version 3", async () => {
  const project = halfRun();
  await project.call("baseline");
  expect(errors(await project.done())).toEqual([]);
  expect((await project.call("approve", { yes: true })).data.stamp.approved_hash).toMatch(/^v3:/);
  expect(errors(await project.edit(["n**2 queries", "n*2 queries"]).done({ approved: true }))).toEqual(["approval"]);
});

test("a skill that the first release installed is known as ours, and updated", async () => {
  const path = ".claude/skills/holdshort/SKILL.md";
  const project = new Folder().write({ [path]: readFileSync("test/frozen/half-run-1/SKILL.md") });
  expect((await project.call("install")).data.files).toContainEqual({ path, state: "written" });
});
