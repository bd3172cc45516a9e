import { spawnSync } from "node:child_process";
import { readdirSync, renameSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { runProgramSync } from "../../src/exec/program.ts";
import { takeLock } from "../../src/store/lock.ts";
import { hostId, isAbandoned } from "../../src/store/process-id.ts";
import { signed } from "../search/support.mjs";
import { BIN, errors, Folder, PLAN_PATH, until } from "../support/folder.ts";
import { draft, PLAN, proven, repository } from "../support/sample.ts";

function linkTo(path) {
  const link = new Folder().at("link");
  symlinkSync(path, link);
  return link;
}

test("a committed plan is as fresh through a link as by its real path", async () => {
  const project = repository().write({ "night.md": PLAN }).commit();
  const plan = `${linkTo(project.path)}/night.md`;
  await project.call("baseline", { plan: "night.md" });
  expect(errors(await project.commit().done({ plan }))).toEqual(["review"]);
  expect(errors(await project.commit({ "new.txt": "" }).done({ plan }))).toContain("baseline-fresh");
});

test("a link to a plan's folder names that plan, and a new plan can be laid through a link", async () => {
  const project = (await proven()).commit();
  expect(errors(await project.done({ plan: linkTo(project.at("auto/q1")) }))).toEqual([]);
  await project.call("begin", { plan: `${linkTo(project.path)}/notes/new/night.md` });
  expect(project.has("notes/new/night.md")).toBe(true);
});

test("an `auto` folder that is kept elsewhere still belongs to the project", async () => {
  const [project, elsewhere] = [await proven(), new Folder().at("plans")];
  renameSync(project.at("auto"), elsewhere);
  symlinkSync(elsewhere, project.at("auto"));
  expect(errors(await project.done({ plan: PLAN_PATH }))).toEqual([]);
});

test("a cache that cannot be written names HOLDSHORT_WORK_DIR, which mends it", () => {
  const project = draft();
  project.env = { HOLDSHORT_WORK_DIR: "", XDG_CACHE_HOME: new Folder().write({ file: "" }).at("file") };
  expect(project.json("baseline")).toMatchObject({
    exitCode: 2,
    diagnostics: [{ fix: expect.stringContaining("Set HOLDSHORT_WORK_DIR") }],
  });
  project.env.HOLDSHORT_WORK_DIR = new Folder().path;
  expect(project.json("baseline").exitCode).toBe(0);
});

test("a short call opens no socket for input that it does not have, so it works in Codex's sandbox", () => {
  expect(runProgramSync("sh", ["-c", "test -c /dev/stdin"]).ok).toBe(true);
  expect(runProgramSync("cat", [], { input: "given" }).stdout).toBe("given");
});

test("what an ended process left is swept, unless it was in another PID namespace", async () => {
  const ended = `${hostId()}-${spawnSync("true").pid}-1-0`;
  expect([isAbandoned(`work-${ended}`), isAbandoned(`work-ns1-${ended}`)]).toEqual([true, false]);
  const folder = new Folder().write({ [`.holdshort-x-ns1-${ended}`]: "" });
  expect(await takeLock(folder.path, "x", 0)).toEqual({ heldBy: folder.at(`.holdshort-x-ns1-${ended}`) });
});

const APART = ["--dev-bind", "/", "/", "--unshare-pid", "--proc", "/proc"];
const canUnshare = spawnSync("bwrap", [...APART, "true"]).status === 0;

test.skipIf(!canUnshare)("a command in another PID namespace leaves a live search its workspace and lock", async () => {
  const project = await signed(["touch $DESK/started; until [ -e $DESK/go ]; do sleep 0.05; done"]);
  const apart = (...args) =>
    spawnSync("bwrap", [...APART, process.execPath, BIN, ...args], { cwd: project.path, encoding: "utf8" });
  const run = project.start("run", "--yes", "--attempts", "1");
  try {
    await until(() => project.desk.has("started"));
    const live = readdirSync(process.env.HOLDSHORT_WORK_DIR);
    expect(apart("score").status).toBe(0);
    expect(readdirSync(process.env.HOLDSHORT_WORK_DIR)).toEqual(live);
    expect(apart("run", "--yes", "--attempts", "1").stderr).toMatch(/\.holdshort-run-/);
  } finally {
    project.desk.write({ go: "" });
  }
  expect(await run.ended).toBe(0);
});
