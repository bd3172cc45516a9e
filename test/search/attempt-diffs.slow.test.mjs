import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { AttemptDiffs } from "../../src/search/report/attempt-diffs.ts";
import { readChanges } from "../../src/search/report/changes.ts";
import { showDiff } from "../../src/search/report/show-diff.ts";
import { Folder } from "../support/folder.ts";

const start = () => new Folder().init().commit({ "a.js": "0\n" });
const commit = (project, files) => project.commit(files).git("rev-parse", "HEAD");
const diffsOf = (project, commits) =>
  new AttemptDiffs(project.path).of({ attempts: commits.map((id) => ({ commit: id })) });

/** The same diffs, with a process for each. */
async function oneByOne(project, commits) {
  const diffs = new Map();
  for (const id of commits) diffs.set(id, showDiff(await readChanges(project.path, `${id}^`, id), 40_000));
  return diffs;
}

test("diffs that are read together are the same as each alone, whatever the files hold", async () => {
  const project = start();
  const first = commit(project, { "a.js": "1\n" });
  const commits = [
    first,
    commit(project, { "a.js": `${first} ${first}\n\r${first}\ndiff --git a/x b/x`, [`odd\n${first}`]: "x\n" }),
    commit(project, {}),
    commit(project, { "image.png": Buffer.alloc(2000), "b.js": "// \0\n" }),
    first,
  ];
  const diffs = await diffsOf(project, commits);
  expect(diffs).toEqual(await oneByOne(project, commits));
  expect(diffs.get(first)).toContain("-0\n+1\n");
});

test("a missing commit, parent or file costs only the diffs that need it", async () => {
  const project = start();
  const root = project.git("rev-parse", "HEAD");
  const ids = [..."bcdefg"].map((name) => commit(project, { [name]: `${name}\n` }));
  for (const id of [project.git("rev-parse", "HEAD:c"), ids[3]])
    rmSync(project.at(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`));
  // Git would read the file from the checkout instead.
  rmSync(project.at("c"));
  const diffs = await diffsOf(project, ["1".repeat(40), root, "no commit", ...ids, "2".repeat(40)]);
  expect(diffs).toEqual(await oneByOne(project, [ids[0], ids[2], ids[5]]));
});

test("a diff too large to be read with the others is still shown, and so are they", async () => {
  const project = start();
  const text = `${"x".repeat(999)}\n`.repeat(250);
  const large = Object.fromEntries(Array.from({ length: 70 }, (_, n) => [`large/${n}`, text]));
  const commits = [{ "a.js": "1\n" }, large, { "a.js": "2\n" }].map((files) => commit(project, files));
  const diffs = await diffsOf(project, commits);
  expect(diffs).toEqual(await oneByOne(project, commits));
  expect(diffs.get(commits[1])).toContain("[cut: 40 more files]");
});
