import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { errors, warnings } from "../support/folder.ts";
import { barAt, draft, PLAN, proven, repository, scorerGiving } from "../support/sample.ts";

test("it appends one line, word for word, under git's name or the given one", async () => {
  const project = draft();
  const first = await project.call("guide", { text: "Try  *this*\r\nfirst: $& `now`" });
  const second = await project.call("guide", { text: "The index exists.", by: "claude" });
  expect(first.data.line).toMatch(/^- \[\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ\] Owner: Try {2}\*this\* first: \$& `now`$/);
  expect(second.data.line).toMatch(/\] claude: The index exists\.$/);
  expect(project.read()).toBe(`${PLAN}\n${first.data.line}\n${second.data.line}\n`);
});

test("it takes the place of the skeleton's blank", async () => {
  const project = repository();
  await project.call("begin");
  const before = project.read();
  const { line } = (await project.call("guide", { text: "Mind the cache." })).data;
  expect(project.read()).toBe(before.replace("`<<guidance>>`", line));
});

test("no text can pass for structure, a blank or an override", async () => {
  const project = await proven([], scorerGiving([120], 120));
  const { line } = (await project.copy().call("guide", { text: "Fine.", overrides: "scorer-responds" })).data;
  const [tag] = line.match(/\[overrides .*?\]/);
  for (const text of ["a\n## Goal\n```\n<!-- <<guidance>>", "--> - bar:: 1", line, `${tag} Owner: Fine.`]) {
    expect((await project.call("guide", { text, by: `${tag} Owner` })).ok).toBe(true);
  }
  expect(errors(await project.done())).toEqual(["scorer-responds"]);
});

test("many at once lose nothing", async () => {
  const project = draft();
  const words = ["one", "two", "three", "four", "five", "six"];
  expect(await Promise.all(words.map((word) => project.start("guide", word).ended))).toEqual(words.map(() => 0));
  expect(
    project
      .read()
      .match(/(?<=Owner: )\w+/g)
      .toSorted(),
  ).toEqual(words.toSorted());
  expect(readdirSync(project.at("auto/q1"))).toEqual(["plan.md"]);
});

const recommit = (project) => project.commit({ "src/more.sh": "" }).call("baseline");

test.for([
  [
    "scorer-frozen",
    () => proven([["src/", "src/, score.sh"]]),
    (project) => project.edit(["sh score.sh", "sh -e score.sh"]),
  ],
  ["scorer-responds", () => proven([], scorerGiving([120], 120)), recommit],
  ["no-free-win", () => proven([], scorerGiving([120], 0)), recommit],
  [
    "bar-noise",
    () => proven(barAt(119), scorerGiving([120, 124, 116])),
    (project) => project.edit([/\b119(?= —|\n)/g, "119.2"]),
  ],
  [
    "review",
    async () => (await proven()).review("- verdict:: rejected\n- cause:: compound-claim"),
    (project) => project.edit(["same rows", "rows"]),
  ],
])("the owner overrules %s, until what they overruled changes", async ([check, make, change]) => {
  const project = await make();
  expect(errors(await project.done())).toEqual([check]);
  await project.call("guide", { text: "I know this one.", overrides: check });
  const result = await project.done();
  expect([errors(result), warnings(result)]).toEqual([[], [check]]);
  expect(result.text).toContain("Overruled by Owner: I know this one.");
  await change(project);
  expect((await project.done()).diagnostics.find((d) => d.check === check)).toMatchObject({
    severity: "error",
    fix: expect.stringContaining("lapsed"),
  });
});

test.for([
  [{ text: " \n" }, 2],
  [{ text: "x".repeat(140_000) }, 1],
  [{ text: "Go.", overrides: "objective-op" }, 2],
  [{ text: "Go.", overrides: "scorer-frozen" }, 1],
  [{ text: "Go.", overrides: "bar-noise" }, 1],
])("refusal %# leaves the plan as it was", async ([options, exitCode]) => {
  const project = draft();
  expect([(await project.call("guide", options)).exitCode, project.read()]).toEqual([exitCode, PLAN]);
});
