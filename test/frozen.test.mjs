// What users stored must open in every later release. Never edit the files under frozen/: add new ones.
import { createHash } from "node:crypto";
import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { canonicalJson, digest } from "../src/core/digest.ts";
import { canonicalTextV1 } from "../src/plan/version-1.ts";
import { errors, Folder, warnings } from "./support/folder.mjs";

function thaw(name) {
  const project = new Folder();
  cpSync(`test/frozen/${name}`, project.path, { recursive: true });
  return project.init().commit();
}

test("a format 1 plan keeps its seal, inputs, review, override and stamp", async () => {
  const result = await thaw("plan-1").done({ live: true, approved: true });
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
