import { expect, test } from "vitest";
import { Folder } from "../support/folder.ts";
import { briefOf, page } from "./support.mjs";

const section = (name) => `kind = "sections", file = "NOTES.md", named = ["${name}"]`;
const [PITCH, RISKS] = [section("Pitch"), section("Risks")];
const TASKS = 'kind = "tasks", file = "t.md"';
const WRITTEN = "## Pitch\n\nIt tells owners whether a plan is sound.\n";
const using = (checks, files) =>
  new Folder().write({ "brief.md": briefOf(...checks.map((check, step) => page(step, check))), ...files });

test.for([
  ["nothing is there", ["", "", PITCH], {}, 0],
  ["only the skeleton is there", ["", PITCH], { "skeleton/NOTES.md": "## Pitch\n\nSay here <<what it does>>.\n" }, 0],
  ["the file is about other things", ["", PITCH], { "NOTES.md": "## History\n\nIt was begun long ago by us.\n" }, 0],
  [
    "a setting has another value",
    ["", 'kind = "value", file = "a.json", path = "a", equals = 2'],
    { "a.json": '{"a":1}' },
    0,
  ],
  [
    "a page holds because nothing is there",
    ["", 'kind = "matches", file = "a", pattern = "x", absent = true', PITCH],
    { a: "" },
    0,
  ],
  ["a page does not apply", ["", `${TASKS}, if_present = true`, PITCH], {}, 0],
  ["the skeleton proves a page", ["", 'kind = "matches", file = "a", pattern = "x"', PITCH], { "skeleton/a": "x" }, 0],
  ["only a later page holds", ["", PITCH, TASKS], { "t.md": "- [x] a" }, 0],
  ["the first page has only a command", ['kind = "command", run = "true"', PITCH], {}, 0],
  ["the section is half written", ["", "", PITCH], { "NOTES.md": "## Pitch\n\nIt tells\n" }, 2],
  ["one task is ticked", ["", TASKS], { "t.md": "- [x] a\n- [ ] b" }, 1],
  ["one of two checks holds", ["", `${PITCH} }, { ${TASKS}`], { "NOTES.md": WRITTEN }, 1],
  ["an earlier page is proven", ["", PITCH, RISKS], { "NOTES.md": WRITTEN }, 2],
  ["an unchecked page follows the proven one", ["", PITCH, "", RISKS], { "NOTES.md": WRITTEN }, 2],
  ["only unchecked pages are left", ["", PITCH, "", ""], { "NOTES.md": WRITTEN }, 2],
])("when %s, begin and step open the same page", async ([, checks, files, expected]) => {
  const project = using(checks, files);
  const opened = [];
  for (const name of ["begin", "begin", "step"])
    opened.push((await project.call(name, { brief: "brief.md" })).data.page.step);
  expect(opened).toEqual([expected, expected, expected]);
});

test("begin names the unchecked pages that it took for done", async () => {
  const text = async (files) => (await using(["", "", PITCH, RISKS], files).call("begin", { brief: "brief.md" })).text;
  expect(await text({ "NOTES.md": WRITTEN })).toContain(
    "Note: no check can show that steps 0, 1 were done. If you have only just come to this work, start with `holdshort setup step 0 --brief brief.md`.",
  );
  expect(await text({})).not.toContain("Note:");
});
