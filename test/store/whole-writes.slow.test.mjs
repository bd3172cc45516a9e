// A limit on file size cuts a write short just as a full disk does.
import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, renameSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { scoring, search, signed } from "../search/support.mjs";
import { BIN, PLAN_PATH } from "../support/folder.ts";
import { proven, repository } from "../support/sample.ts";

const hasPrlimit = spawnSync("prlimit", ["--version"]).status === 0;
const limited = (project, bytes, args) =>
  project.shell(`prlimit --fsize=${bytes} "${process.execPath}" "${BIN}" ${args}`);
const OUTSIDE_GIT = /^\.git\//;

function expectRefusal(project, bytes, args, file) {
  const before = project.contents(OUTSIDE_GIT);
  const { status, stdout, stderr } = limited(project, bytes, args);
  expect([status, stdout + stderr]).toEqual([2, expect.stringContaining(`${file} could not be written`)]);
  expect(project.contents(OUTSIDE_GIT)).toEqual(before);
}

describe.skipIf(!hasPrlimit)("a write that is cut short exits 2, and changes nothing", () => {
  test.for(["guide Hurry", "approve --yes", "baseline"])("%s", async (args) => {
    expectRefusal(await proven(), 1000, args, "plan.md");
  });

  test("a new plan, a new brief and the skill", () => {
    expectRefusal(repository(), 100, "setup begin", "plan.md");
    expectRefusal(repository(), 100, "brief new ours.md", "ours.md");
    expectRefusal(repository(), 100, "install", "SKILL.md");
  });

  test("an export", async () => {
    expectRefusal(await proven(), 300, "export --to pi", "prompt.md");
  });

  test("the report's page and the ledger, after which the search goes on", async () => {
    const project = await signed([scoring(90), scoring(40)]);
    await search(project, 1);
    project.write({ "report.html": "Last night's." });
    expectRefusal(project, 1000, "report --html report.html", "report.html");
    expectRefusal(project, statSync(project.at("auto/q1/ledger.jsonl")).size + 50, "run --yes", "ledger.jsonl");
    expect((await search(project, 2)).data.stop).toBe("bar-reached");
  });

  test("output that is sent to a file", async () => {
    const project = await proven();
    expect(limited(project, 100, "setup done > done.txt")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/not be written whole/),
    });
    expect(limited(project, 10_000, "setup done > done.txt").status).toBe(0);
    expect(project.read("done.txt")).toBe(project.run("setup", "done").stdout);
  });
});

test("a plan keeps its mode, and a link to it stays a link", async () => {
  const project = await proven();
  renameSync(project.at(PLAN_PATH), project.at("auto/q1/real.md"));
  symlinkSync("real.md", project.at(PLAN_PATH));
  chmodSync(project.at(PLAN_PATH), 0o640);
  const { line } = (await project.call("guide", { text: "Hurry." })).data;
  expect(project.read("auto/q1/real.md")).toContain(line);
  expect([lstatSync(project.at(PLAN_PATH)).isSymbolicLink(), statSync(project.at(PLAN_PATH)).mode & 0o777]).toEqual([
    true,
    0o640,
  ]);
});
