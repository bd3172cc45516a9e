import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { parsePlan, readOutput } from "../src/index.ts";
import { Folder } from "./support/folder.ts";
import { PLAN } from "./support/sample.ts";

const PROGRAM = `
import { type CheckContext, type Declared, done, exportPlan, type GeneralKind, type Outcome, role } from "holdshort";

const result = await done();
if (result.ok) result.data.plans.length satisfies number;
// @ts-expect-error Without the test of \`ok\`, it may be absent.
result.data.plans.length;
// @ts-expect-error There is no such role.
role({ role: "desing" });
// @ts-expect-error There is no such engine.
exportPlan({ to: "cruz" });

export const same: GeneralKind<{ of: Declared }> = {
  kind: "same",
  judge: ({ of }, context: CheckContext): Promise<Outcome> => context.judge(of),
};
`;

test("the types narrow on `ok`, name each role and engine, and let a caller write a kind", () => {
  const home = new Folder().write({ "program.mts": PROGRAM });
  mkdirSync(home.at("node_modules"));
  symlinkSync(resolve("."), home.at("node_modules/holdshort"));
  const flags = [
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--types",
    "node",
    "--typeRoots",
    resolve("node_modules/@types"),
  ];
  const run = spawnSync(resolve("node_modules/.bin/tsc"), [...flags, "program.mts"], {
    cwd: home.path,
    encoding: "utf8",
  });
  expect([run.stdout, run.status]).toEqual(["", 0]);
});

test("parsePlan gives what a plan says, or why it cannot be read", () => {
  expect(parsePlan(`\ufeff${PLAN}`)).toMatchObject({
    ok: true,
    data: {
      objective: { address: "queries", direction: "min", bar: 40 },
      settings: { editable: ["src"] },
      stamp: "absent",
    },
  });
  expect(parsePlan("# No front matter")).toMatchObject({ ok: false, diagnostics: [{ check: "plan", line: 1 }] });
});

test("readOutput gives each address with its form", () => {
  expect([...readOutput("METRIC a=1\nb: 2 ms").readings]).toEqual([
    ["a", { value: 1, form: "metric" }],
    ["b", { value: 2, unit: "ms", form: "line" }],
  ]);
});
