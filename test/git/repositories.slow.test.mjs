import { readdirSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { errors, Folder, PLAN_PATH } from "../support/folder.ts";
import { draft, FILES, PLAN, proven, replaced, repository, scoredBy, setting } from "../support/sample.ts";

async function expectLivePass(project) {
  const measured = await project.call("baseline");
  expect(measured.data.record?.samples.queries.values, measured.text).toEqual([120, 120, 120]);
  expect(errors(await (await project.review()).done({ live: true }))).toEqual([]);
}

test("a dirty tree, with a stash and a staged file, is left as it is", async () => {
  const project = draft().write({ "src/report.sh": "QUERIES=1\n" });
  project.git("stash", "-q");
  project.write({ "src/report.sh": "QUERIES=2\n", "new.txt": "" }).git("add", "new.txt");
  // An old time makes git want to refresh the index.
  utimesSync(project.at("score.sh"), 1e9, 1e9);
  const before = project.contents(/plan\.md/);
  await expectLivePass(project);
  expect(project.contents(/plan\.md/)).toEqual(before);
});

test("done and step run nothing of the user's", async () => {
  const marks = new Folder();
  const project = await proven([scoredBy(`touch ${marks.at("scorer")}; sh score.sh`)]);
  rmSync(marks.at("scorer"));
  project.git("config", "core.fsmonitor", `touch ${marks.at("monitor")}; true`);
  for (const name of ["done", "step", "begin"]) expect((await project.call(name)).ok).toBe(true);
  expect(readdirSync(marks.path)).toEqual([]);
});

test("no commit, no repository and no folder are each named", async () => {
  const said = async (folder, ...edits) =>
    (await folder.write({ [PLAN_PATH]: replaced(PLAN, ...edits) }).done()).diagnostics;
  expect(await said(new Folder().init())).toMatchObject([
    { check: "repo", message: expect.stringContaining("no commit yet") },
  ]);
  expect(await said(new Folder())).toMatchObject([
    { check: "repo", message: expect.stringContaining("not in a git repository") },
  ]);
  expect(await said(new Folder(), ["repo: .", "repo: gone"])).toMatchObject([
    { check: "repo", message: expect.stringContaining("not a folder") },
  ]);
});

test("without git, the environment is at fault and nothing is laid", () => {
  const project = Object.assign(new Folder(), { env: { PATH: "/nowhere" } });
  expect([errors(project.json("setup", "begin")), project.has("auto")]).toEqual([["environment"], false]);
  expect(project.write({ [PLAN_PATH]: PLAN }).json("setup", "done").exitCode).toBe(2);
});

test("a monorepo's subfolder, with spaces and accents, depends on itself and the scripts it names", async () => {
  const sub = "packages/rapport d'été [1]";
  const top = new Folder()
    .init()
    .commit({ [`${sub}/src/report.sh`]: FILES["src/report.sh"], "tools/score.sh": FILES["score.sh"] });
  const project = new Folder(top.at(sub)).write({ [PLAN_PATH]: replaced(PLAN, scoredBy("sh ../../tools/score.sh")) });
  await expectLivePass(project);
  top.commit({ "packages/other/a": "" });
  expect(errors(await project.done())).toEqual([]);
  top.commit({ "tools/score.sh": `${FILES["score.sh"]}true\n` });
  expect((await project.done()).text).toContain("a script outside `repo` (../../tools/score.sh)");
});

test("a plan outside the program's repository", async () => {
  const program = repository();
  await expectLivePass(
    new Folder().write({ [PLAN_PATH]: replaced(PLAN, ["repo: .", `repo: ../${program.path.split("/").at(-1)}`]) }),
  );
});

test("a plan of another name is never editable, and committing it changes nothing", async () => {
  const project = repository().write({ "night.md": replaced(PLAN, ["src/", "., !score.sh"]) });
  await project.call("baseline", { plan: "night.md" });
  expect(errors(await project.commit().done({ plan: "night.md" }))).toEqual(["review"]);
});

test("an outside scorer that is absent is the environment's fault", async () => {
  const outside = new Folder().write({ "score.sh": FILES["score.sh"] });
  const project = await proven([scoredBy(`sh ${outside.at("score.sh")}`)]);
  expect(errors(await project.done())).toEqual([]);
  rmSync(outside.at("score.sh"));
  expect([(await project.done()).exitCode, (await project.call("step")).exitCode]).toEqual([2, 0]);
});

test("a base that is a branch is found in a clone of another branch", async () => {
  const project = await proven([["base: HEAD", "base: main"]]);
  project.git("checkout", "-qb", "feature");
  expect(errors(await project.commit({ "src/later.sh": "" }).clone().done())).toEqual([]);
});

test("a linked worktree", async () => {
  const linked = new Folder();
  repository().git("worktree", "add", "-q", linked.path);
  await expectLivePass(linked.write({ [PLAN_PATH]: PLAN }));
});

test("a repository with SHA-256 names", () =>
  expectLivePass(
    new Folder()
      .init("--object-format=sha256")
      .commit(FILES)
      .write({ [PLAN_PATH]: PLAN }),
  ));

test("submodules are filled from the owner's copies, and a missing one is named", async () => {
  const library = new Folder().init().commit({ "score.sh": FILES["score.sh"] });
  const project = draft([scoredBy("test ! -e vendor/litter && touch vendor/litter && sh vendor/score.sh")]);
  project.git("submodule", "add", "-q", library.path, "vendor");
  project.commit();
  rmSync(library.path, { recursive: true });
  await expectLivePass(project);
  expect((await project.commit().clone().done({ live: true })).text).toContain("git submodule update --init");
});

test("a shallow clone passes, unless it lacks a pinned base that HEAD cannot stand in for", async () => {
  const project = (await proven()).commit();
  expect(errors(await project.clone("--depth=1").done({ live: true }))).toEqual([]);
  project.edit(["base: HEAD", `base: ${project.git("rev-parse", "HEAD")}`]).commit();
  const fetchIt = { exitCode: 2, text: expect.stringContaining("git fetch --unshallow") };
  expect(await project.clone("--depth=1").done()).toMatchObject(fetchIt);
  // One commit on, it may have been dropped for all that the clone can tell.
  project.git("commit", "--allow-empty", "-qm", "Nothing");
  expect(errors(await project.clone("--depth=1").done())).toEqual([]);
  expect(await project.commit({ "src/new.sh": "" }).clone("--depth=1").done()).toMatchObject(fetchIt);
});

test("a partial clone gets what it lacks without being written to, or says that it cannot", async () => {
  const origin = draft([["base: HEAD", "base: HEAD~1"]]).commit({ "src/report.sh": "QUERIES=5\nWRONG=0\n" });
  origin.git("config", "uploadpack.allowFilter", "true");
  const clone = origin.clone("--filter=blob:none");
  const before = clone.contents(/plan\.md/);
  await expectLivePass(clone);
  expect(clone.contents(/plan\.md/)).toEqual(before);
  rmSync(origin.path, { recursive: true });
  expect(await clone.call("score")).toMatchObject({ exitCode: 2, text: expect.stringContaining("partial clone") });
});

test("with npm workspaces, an import reaches the workspace's code and not the owner's", async () => {
  const project = draft(
    [
      ["src/", "packages/report/index.js"],
      scoredBy("node score.cjs"),
      setting("prepare: npm install --offline --no-audit"),
    ],
    {
      "package.json": '{"private": true, "workspaces": ["packages/*"]}',
      "packages/report/package.json": '{"name": "report", "version": "1.0.0"}',
      "packages/report/index.js": "exports.queries = 120;",
      "score.cjs": 'console.log({ queries: require("report").queries, wrong_rows: 0 });',
    },
  );
  await expectLivePass(project.write({ "packages/report/index.js": "exports.queries = 1;" }));
});

test("emptying an editable link never reaches its target", async () => {
  const outside = new Folder().write({ "precious.txt": "mine" });
  const project = draft();
  symlinkSync(outside.at("precious.txt"), project.at("src/file"));
  symlinkSync(outside.path, project.at("src/folder"));
  await expectLivePass(project.commit());
  expect(outside.contents()).toEqual({ "precious.txt": "mine" });
});

test("called from a git hook, it and the scorer still see the right repositories", async () => {
  const other = repository({ "other.txt": "" });
  const before = other.contents();
  const project = draft([scoredBy('test -z "$(git status --porcelain -- score.sh other.txt)" && sh score.sh')]);
  project.env = { GIT_DIR: other.at(".git"), GIT_INDEX_FILE: other.at(".git/index"), GIT_WORK_TREE: other.path };
  expect(project.json("baseline").data.record.commit).toBe(project.git("rev-parse", "HEAD"));
  expect(other.contents()).toEqual(before);

  const gated = (await proven()).write({ ".git/hooks/pre-commit": "#!/bin/sh\nexec holdshort setup done --live\n" });
  gated.shell("chmod +x .git/hooks/pre-commit");
  expect(gated.commit().git("status", "--porcelain")).toBe("");
  expect(() => gated.edit(["<= 40", ">= 40"]).commit()).toThrow(/objective-op/);
});

test("two baselines and a guide at once all land", async () => {
  const project = draft();
  const commands = [project.start("baseline"), project.start("baseline"), project.start("guide", "Keep me.")];
  expect(await Promise.all(commands.map(({ ended }) => ended))).toEqual([0, 0, 0]);
  expect([errors(await project.done()), project.read().includes("Keep me.")]).toEqual([["review"], true]);
});

test("a work folder inside the checkout is refused", () => {
  const project = draft();
  project.env.HOLDSHORT_WORK_DIR = project.at("work");
  expect([project.json("score").exitCode, project.has("work")]).toEqual([2, false]);
});
