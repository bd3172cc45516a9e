// A week of ordinary commits: the check is red when something that matters has changed, and only then.
import { describe, expect, test } from "vitest";
import { signed as night, scoring, search } from "../search/support.mjs";
import { errors, Folder, PLAN_PATH, warnings } from "../support/folder.ts";
import { barAt, draft, FILES, PLAN, replaced, scorerGiving, setting } from "../support/sample.ts";

async function signed(project) {
  const approval = await (await project.finish()).call("approve", { yes: true });
  if (!approval.ok) throw new Error(approval.text);
  return project.commit();
}
const failing = async (project) => errors(await project.done({ approved: true }));
const messages = ({ diagnostics }) => diagnostics.map(({ message }) => message).join("\n");

/** A plan in packages/a, beside packages/lib. */
function inPackage(...edits) {
  const files = Object.entries(FILES).map(([name, text]) => [`packages/a/${name}`, text]);
  const top = new Folder().init().commit({ ...Object.fromEntries(files), "packages/lib/x": "1", "packages/b/y": "1" });
  return { top, inner: new Folder(top.at("packages/a")).write({ [PLAN_PATH]: replaced(PLAN, ...edits) }) };
}

describe("depends", () => {
  test("what it lists counts, and so do the editable files, the scorer's and the lock files", async () => {
    const project = await signed(draft([setting("depends: data/, !data/*.md")], { "data/rows.csv": "1" }));
    const failsAfter = async (path) =>
      (await failing(project.copy().commit({ [path]: `${FILES[path] ?? ""}# new` }))).join();
    for (const path of ["README.md", "web/app.js", "web/package-lock.json", "data/notes.md"])
      expect(await failsAfter(path), path).toBe("");
    for (const path of ["data/new.csv", "src/new.sh", "score.sh", "uv.lock"])
      expect(await failsAfter(path), path).toBe("baseline-fresh");
  });

  test("it reaches another package, and names what changed there", async () => {
    const { top, inner } = inPackage(setting("depends: ../lib/"));
    await signed(inner);
    expect(await failing(top.commit({ "packages/b/y": "2" }))).toEqual([]);
    expect(messages(await top.commit({ "packages/lib/x": "2" }).done())).toMatch(/outside `repo` \(packages\/lib\/x\)/);
  });

  test.for([
    ["../lbi/", /matches no file/],
    ["../../../elsewhere", /leads out of the git repository/],
    ["/packages/lib", /leads out of the git repository/],
  ])("the entry %s is refused", async ([entry, cause]) => {
    const result = await inPackage(setting(`depends: ${entry}`)).inner.done();
    expect([errors(result)[0], result.diagnostics[0].message]).toEqual(["depends", expect.stringMatching(cause)]);
  });

  test("a file that the scorer imports, and it leaves out, is warned of", async () => {
    const files = { "score.mjs": 'import "./lib/count.mjs";', "lib/count.mjs": "" };
    const warned = async (entry) =>
      warnings(await draft([["sh score.sh", "node score.mjs"], setting(`depends: ${entry}`)], files).done());
    expect([await warned("src/"), await warned("lib/")]).toEqual([["depends"], []]);
  });

  test("so is data that it names, and a package beside it, which page 3 proposes", async () => {
    const scorer = 'import "../lib/k.mjs"; read("cases.json"); // README.md';
    const { top, inner } = inPackage(["sh score.sh", "node score.mjs"], setting("depends: src/"));
    top.commit({
      "packages/a/score.mjs": scorer,
      "packages/a/cases.json": "",
      "packages/a/README.md": "",
      "packages/lib/k.mjs": "",
    });
    const warned = async (entry) => messages(await inner.edit(["depends: src/", `depends: src/, ${entry}`]).done());
    expect(messages(await inner.done())).toContain("uses `../lib/k.mjs`");
    expect(await warned("../lib/")).toContain("uses `cases.json`");
    expect(await warned("*.json")).not.toContain("leaves out");
    inner.write({ [PLAN_PATH]: replaced(PLAN, ["scorer: sh score.sh", "scorer: <<scorer>>"]) });
    expect((await inner.call("step", { step: 3 })).text).toMatch(/`depends: .*\.\.\/lib"?`/);
  });

  test("the lock file of a package that it reaches counts too", async () => {
    const { top, inner } = inPackage(setting("depends: ../lib/x"));
    await signed(inner);
    expect(await failing(top.commit({ "packages/lib/yarn.lock": "" }))).toEqual(["baseline-fresh"]);
  });

  test("page 3 proposes it, with the packages that the manifest names", async () => {
    const { top, inner } = inPackage(["scorer: sh score.sh", "scorer: <<scorer>>"]);
    top.commit({
      "packages/a/package.json": '{"name": "a", "dependencies": {"@team/lib": "workspace:*"}}',
      "packages/a/README.md": "",
      "packages/lib/package.json": '{"name": "@team/lib"}',
      "packages/b/package.json": '{"name": "@team/b"}',
    });
    expect((await inner.call("step", { step: 3 })).text).toContain('`depends: "*.json, *.sh, src/, ../lib"`');
  });
});

test("a package's plan goes stale with a lock file above it, and not with other files there", async () => {
  const { top, inner } = inPackage();
  await signed(inner);
  expect(await failing(top.commit({ "README.md": "", "packages/b/yarn.lock": "" }))).toEqual([]);
  expect(messages(await top.commit({ "package-lock.json": "{}" }).done())).toMatch(/lock file.*\(package-lock.json\)/);
});

describe("measuring again", () => {
  const NAMING = {
    "score.sh": `${FILES["score.sh"]}. lib/more.sh\n`,
    "lib/more.sh": "cat cases/* >/dev/null\n",
    "cases/1.txt": "",
  };
  const again = async (project, files) => {
    const { text } = await project.commit(files).call("baseline");
    return { failing: await failing(project), text };
  };

  test("keeps the signature, the override and the probes while the scorer and the numbers are the same", async () => {
    const project = await draft(barAt(118), { ...scorerGiving([110, 120, 130]), "README.md": "" }).finish();
    await project.call("guide", { text: "The night is quieter.", overrides: "bar-noise" });
    await project.call("probe", { name: "fewer-rows", command: "echo false >> src/report.sh; : > src/report.sh" });
    await project.call("approve", { yes: true });
    for (const change of [{ "README.md": "Typo." }, { "src/report.sh": `${FILES["src/report.sh"]}# tidied\n` }]) {
      expect((await again(project, change)).text).toContain("The signature still holds");
      expect(errors(await project.done({ approved: true, probed: true }))).toEqual([]);
    }
  });

  test.for([
    ["the scorer", { "score.sh": `${NAMING["score.sh"]}# new\n` }, /scorer's files/, "review"],
    ["a script that it loads", { "lib/more.sh": `${NAMING["lib/more.sh"]}# new\n` }, /scorer's files/, "review"],
    ["data that that one names", { "cases/2.txt": "" }, /data that they use/],
    ["the number", { "src/report.sh": "QUERIES=119\nWRONG=0\n" }, /queries went from 120 to 119/],
  ])("needs the owner when %s changed", async ([, change, why, ...more]) => {
    expect(await again(await signed(draft([], NAMING)), change)).toEqual({
      failing: [...more, "approval"],
      text: expect.stringMatching(why),
    });
  });

  test("needs the owner when the scorer's judge in another package changed, and not for a package that it never names", async () => {
    const { top, inner } = inPackage(setting("depends: ../lib/, ../b/, ../limits.v2.json"));
    top.commit({
      "packages/a/score.sh": `${FILES["score.sh"]}cat ../lib/x ../limits.v2.json >/dev/null\n`,
      "packages/limits.v2.json": "",
    });
    await signed(inner);
    const copy = new Folder(top.copy().at("packages/a"));
    expect((await again(copy, { "../limits.v2.json": "2" })).failing).toEqual(["approval"]);
    expect([
      (await again(inner, { "../b/y": "2" })).failing,
      (await again(inner, { "../lib/x": "2" })).failing,
    ]).toEqual([[], ["approval"]]);
  });

  test("keeps the night that has begun, or says that it cannot", async () => {
    const project = await night([scoring(90)]);
    await search(project, 1);
    expect((await again(project, { "README.md": "" })).text).not.toContain("old baseline");
    expect((await search(project, 2)).data.best).toEqual({ attempt: 1, score: 90 });
    expect(project.desk.read("calls")).toBe("0\n1\n2\n");
    expect((await again(project, { "src/report.sh": "QUERIES=119\nWRONG=0\n" })).text).toContain(
      "belongs to the old baseline",
    );
  });

  test("holds each new number against the signed ones, so that small steps do not add up", async () => {
    const offsetBy = (n) => ({ "src/report.sh": `OFFSET=${n}\n` });
    const scorer = scorerGiving([118, 122])["score.sh"].replace(
      "queries=$1",
      "queries=$(. src/report.sh; echo $(($1 + OFFSET)))",
    );
    const project = await signed(draft([], { "score.sh": scorer, ...offsetBy(0) }));
    expect([(await again(project, offsetBy(5))).failing, (await again(project, offsetBy(10))).failing]).toEqual([
      [],
      ["approval"],
    ]);
  });
});

describe("a pinned base", () => {
  async function squashed() {
    const project = draft();
    project.git("checkout", "-qb", "feature");
    project.write({ "notes.txt": "" }).git("add", "notes.txt");
    project.git("commit", "-qm", "Notes");
    await signed(project.edit(["base: HEAD", `base: ${project.git("rev-parse", "--short=10", "HEAD")}`]));
    project.git("checkout", "-q", "main");
    project.git("merge", "-q", "--squash", "feature");
    project.commit().git("branch", "-qD", "feature");
    return project;
  }

  test("that a squash merge dropped is found at HEAD, while that holds the same files", async () => {
    const project = await squashed();
    for (const clone of [project.clone(), project.clone("--depth=1")])
      expect((await clone.done({ approved: true, live: true })).diagnostics).toEqual([]);
    expect(messages(await project.commit({ "notes.txt": "new" }).clone().done())).toMatch(
      /HEAD does not hold the same files/,
    );
  });

  test("that is ahead of the branch is not warned of, until the branch changes what `depends` lists", async () => {
    const project = draft([setting("depends: data/")], { "data/a": "" });
    project.git("checkout", "-qb", "winner");
    project.write({ "src/report.sh": "QUERIES=90\nWRONG=0\n" }).git("commit", "-qm", "Win", "src");
    project.git("checkout", "-q", "main");
    await signed(project.edit(["base: HEAD", "base: winner"]));
    expect((await project.done()).diagnostics).toEqual([]);
    expect(messages(await project.commit({ "data/a": "1" }).done())).toContain("scorer files (data/a)");
  });

  test("that the branch has left behind is warned of by path, in `done` and before `run`", async () => {
    const project = draft([setting("worker_command: 'true'")]);
    await signed(project.edit(["base: HEAD", `base: ${project.git("rev-parse", "HEAD")}`]));
    expect((await project.commit({ "README.md": "" }).done()).diagnostics).toEqual([]);
    project.commit({ "src/new.sh": "", "score.sh": "exit 1" });
    for (const { text } of [await project.done(), await project.call("run")])
      expect(text).toMatch(/warning .* other editable or scorer files \(score.sh, src\/new.sh\)/);
  });
});

test("from the top, `done` finds the committed plans below; with a plan of its own, only with --all", async () => {
  const { top, inner } = inPackage();
  const paths = async (options) => (await top.done(options)).data.plans.map(({ path }) => path);
  expect([await paths(), (await top.done()).exitCode, (await top.done({ allowNone: true })).exitCode]).toEqual([
    [],
    1,
    0,
  ]);
  inner.commit();
  const { next } = await top.done({ allowNone: true });
  expect([next, top.shell(next).status]).toEqual([`holdshort setup step 6 --plan packages/a/${PLAN_PATH}`, 0]);
  expect((await top.call("status")).text).toContain(`--plan packages/a/${PLAN_PATH}`);
  top.write({ [PLAN_PATH]: replaced(PLAN, setting("draft: true")) });
  expect(await paths()).toEqual([PLAN_PATH, `packages/a/${PLAN_PATH}`]);
  top.write({ [PLAN_PATH]: PLAN });
  expect([await paths(), await paths({ all: true })]).toEqual([[PLAN_PATH], [PLAN_PATH, `packages/a/${PLAN_PATH}`]]);
  expect((await top.done({ allowNone: true, plan: "auto/gone" })).exitCode).toBe(1);
  expect((await top.done({ all: true, plan: PLAN_PATH })).exitCode).toBe(2);
});
