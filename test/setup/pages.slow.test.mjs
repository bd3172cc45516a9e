import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { errors, Folder, PLAN_PATH } from "../support/folder.ts";
import { draft, PLAN, proven, repository, setting } from "../support/sample.ts";

const STEPS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

test("begin lays the skeleton once, and writes nothing else", async () => {
  const project = repository();
  const before = project.contents();
  expect((await project.call("begin")).data.page.step).toBe(1);
  expect(project.read()).toBe(readFileSync("templates/setup/plan.md", "utf8"));
  project.write({ [PLAN_PATH]: "mine" });
  expect(await project.call("begin")).toMatchObject({ exitCode: 0, text: expect.stringContaining("no front matter") });
  expect(project.contents()).toEqual({ ...before, [PLAN_PATH]: "mine" });
});

test("the skeleton is refused for its blanks, each once", async () => {
  const project = repository();
  await project.call("begin");
  expect([...new Set(errors(await project.done()))]).toEqual([
    "question",
    "goal",
    "null",
    "editable",
    "scorer",
    "check-grammar",
    "scenario",
    "objective",
    "guidance",
  ]);
  expect(errors(await project.edit([/<!--|-->|`<<.*?>>`/g, ""]).done()).slice(0, 3)).toEqual([
    "question",
    "goal",
    "null",
  ]);
});

test("no page is over its budget, even with a long program name, --plan, a notice and open problems", async () => {
  const project = repository();
  const options = {
    program: "node /home/someone/tools/holdshort/dist/holdshort.cjs",
    plan: "auto/faster-log-parsing/plan.md",
  };
  await project.call("begin", options);
  for (const step of STEPS)
    expect((await project.call("step", { ...options, step })).text.length, `step ${step}`).toBeLessThan(2500);
});

test("begin is within its budget at every page", async () => {
  const breaks = [
    [/Why does.*/, "x"],
    [/Instrumentation.*/, "x"],
    ["src/", "lib/"],
    ["discriminates", "x"],
    [":: min", ":: x"],
    ["120,", "1,"],
    setting("a: b"),
    ["accepted", "x"],
  ];
  for (const [index, edit] of breaks.entries()) {
    const { data, text } = await (await proven())
      .edit(edit)
      .call("begin", { program: "node /home/someone/tools/holdshort/dist/holdshort.cjs" });
    expect(data.page.step).toBe(index + 1);
    expect(text.length).toBeLessThan(4000);
  }
});

test("a page is served by number or id, and says when an earlier one is unmet", async () => {
  const project = draft([["src/", "lib/"]]);
  const { text, next, data } = await project.call("step", { step: "objective" });
  expect(text.split("\n")[0]).toBe("Note: step 3 is unmet. Go back with `holdshort setup step 3`.");
  expect(text.split("\n").slice(-2)).toEqual([
    "Next: holdshort setup step 6",
    "Only `holdshort setup done` finishes the set-up.",
  ]);
  expect([next, Object.keys(data.page)]).toEqual(["holdshort setup step 6", ["step", "id", "title", "spine", "prose"]]);
  expect((await project.call("step")).text).toMatch(/^## Step 3 .*error \[editable\]/s);
  expect(await project.call("step", { step: "objectve" })).toMatchObject({
    exitCode: 2,
    text: expect.stringContaining("Did you mean `objective`"),
  });
});

test("with no plan, step still serves, and everything leads to begin", async () => {
  const project = repository();
  expect(await project.call("step", { step: 2 })).toMatchObject({ exitCode: 0, next: "holdshort setup begin" });
  for (const name of ["done", "score", "baseline", "approve"])
    expect(await project.call(name)).toMatchObject({ exitCode: 1, next: "holdshort setup begin" });
  expect(project.has("auto")).toBe(false);
});

test("with several plans, done checks all, the others ask, and printed commands carry --plan", async () => {
  const project = (await proven()).write({ "auto/my plan/plan.md": PLAN });
  const result = await project.done();
  expect(result.data.plans.map(({ path }) => path)).toEqual(["auto/my plan/plan.md", PLAN_PATH]);
  expect(result.next).toBe("holdshort setup step 6 --plan 'auto/my plan/plan.md'");
  expect(project.shell(result.next).stdout).toContain("`holdshort baseline --plan 'auto/my plan/plan.md'`");
  for (const name of ["begin", "step", "score", "baseline", "approve"])
    expect(errors(await project.call(name))).toEqual(["usage"]);
  expect((await project.call("begin", { id: "third" })).next).toBe("holdshort setup step 2 --plan auto/third/plan.md");
  expect((await project.done({ plan: "auto/q1" })).ok).toBe(true);
});

test("a closed plan is skipped, and begin starts the next one", async () => {
  const project = await proven();
  await project.call("approve", { yes: true });
  project.edit(setting("closed: true")).commit({ "src/later.sh": "" });
  expect(await project.done({ approved: true })).toMatchObject({
    ok: true,
    data: { plans: [{ path: PLAN_PATH, closed: true }] },
  });
  expect(errors(await project.done({ plan: PLAN_PATH }))).toEqual(["baseline-fresh"]);
  expect(errors(await project.call("approve", { plan: PLAN_PATH, yes: true }))).toEqual(["approval"]);
  expect((await project.call("begin")).text).toContain("A new plan is at auto/q2/plan.md.");
  expect(errors(await project.edit(["at most 40", "at most 41"]).done())).toContain("baseline-fresh");
});

test("plans are found above the current folder, but not above the repository", async () => {
  const project = await proven();
  expect((await new Folder(project.at("src")).done()).data.plans[0].path).toBe("../auto/q1/plan.md");
  expect(errors(await new Folder(project.write({ "inner/a": "" }).at("inner")).init().done())).toEqual(["plan"]);
});

test.for(["../up", "a/b", "", ".hidden"])("%j is no id", async (id) => {
  const project = repository();
  expect([(await project.call("begin", { id })).exitCode, project.has("auto")]).toEqual([2, false]);
});
