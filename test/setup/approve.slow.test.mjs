import { expect, test } from "vitest";
import { errors, warnings } from "../support/folder.ts";
import { draft, proven, setting } from "../support/sample.ts";

async function signed() {
  const project = await proven();
  await project.call("approve", { yes: true });
  return project;
}

test("it shows the terms, asks, and adds only the stamp", async () => {
  const project = await proven();
  const before = project.read();
  let shown;
  const confirm = async (preview) => {
    shown = preview;
    return true;
  };
  const { stamp } = (await project.call("approve", { confirm })).data;
  for (const term of [
    "A rewritten report",
    "leaves rows out",
    "queries <= 40",
    "queries = 120",
    "sh score.sh",
    "66.7% below today",
    "not show that the number moves",
  ])
    expect(shown).toContain(term);
  const lines = Object.entries(stamp).map(([key, value]) => `${key}: ${value}\n`);
  expect(project.read()).toBe(before.replace("---\n\n", `${lines.join("")}---\n\n`));
  expect((await project.call("approve", { yes: true })).next).toBe("holdshort run");
  expect(project.read().match(/^approved/gm)).toHaveLength(3);
});

test("without a yes, or with an unproven plan, it signs nothing", async () => {
  const project = await proven();
  const before = project.read();
  expect((await project.call("approve", { confirm: async () => false })).exitCode).toBe(1);
  expect(project.run("approve").status).toBe(2);
  expect(project.read()).toBe(before);
  expect(errors(await draft().call("approve", { yes: true }))).toEqual(["baseline-scored", "review"]);
});

test("a plan that changes while the owner reads is not signed", async () => {
  const project = await proven();
  const result = await project.call("approve", {
    confirm: async () => Boolean(project.edit(setting("budget_hours: 99"))),
  });
  expect([errors(result), project.read().includes("approved")]).toEqual([["approval"], false]);
});

test.for([
  setting("budget_hours: 9"),
  setting("x-ticket: 12"),
  ["monthly", "yearly"],
  ["bar:: 40", "bar:: 40 (or thereabouts)"],
  ["base: HEAD", "base: main"],
  ["# Fewer queries", "# More queries"],
  ["## Guidance", "## Notes\n\nAlso drop the audit table.\n\n## Guidance"],
])("an edit clears the stamp: %j", async (edit) => {
  const project = (await signed()).edit(edit);
  expect(errors(await project.done({ approved: true }))).toEqual(["approval"]);
  const result = await project.done();
  expect([result.ok, warnings(result)]).toEqual([true, ["approval"]]);
});

test("another score or an override clears it, and guidance or the same score does not", async () => {
  const project = await signed();
  await project.call("guide", { text: "Start with the join." });
  expect((await project.done({ approved: true })).ok).toBe(true);
  const overruled = project
    .copy()
    .edit(["## Guidance\n", "## Guidance\n\n- [2026-01-01T00:00:00Z] [overrides review v1:00] Owner: Go.\n"]);
  expect(errors(await overruled.done({ approved: true }))).toEqual(["approval"]);
  await project.call("baseline", { repeats: 4 });
  expect(errors(await project.done({ approved: true }))).toEqual([]);
  await project.commit({ "src/report.sh": "QUERIES=110\nWRONG=0\n" }).call("baseline");
  expect(errors(await project.done({ approved: true }))).toEqual(["approval"]);
});
