import { chmodSync, rmSync, symlinkSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { openRepository } from "../../src/git/repository.ts";
import { commitHunks, hunksOf, showHunk } from "../../src/search/promote/hunks.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { Folder } from "../support/folder.ts";

async function split(project) {
  const workspace = await Workspace.create(await openRepository(project.path, "HEAD^"));
  onTestFinished(() => workspace.remove());
  return { workspace, hunks: await hunksOf(workspace, project.git("rev-parse", "HEAD")) };
}

test("every subset of a file's hunks lands in its place, among equal lines and with no last line end", async () => {
  const edits = [
    ["", "top\r\n"],
    ["gone\r\ngone\r\n", ""],
    ["", "new\r\nnew too\r\n"],
    ["last", "final\r\n"],
  ];
  const text = (isMade) => edits.map((edit, at) => edit[Number(isMade(at))]).join("same\r\nsame\r\n");
  const project = new Folder().init().commit({ a: text(() => false) });
  const { workspace, hunks } = await split(project.commit({ a: text(() => true) }));
  expect(hunks).toHaveLength(4);
  for (let subset = 1; subset < 16; subset++) {
    const isMade = (at) => Boolean(subset & (1 << at));
    const commit = await commitHunks(
      workspace,
      hunks.filter((_, at) => isMade(at)),
    );
    expect(await workspace.git(["show", `${commit}:a`])).toBe(text(isMade));
  }
});

test("a deleted file, an empty one, a new mode and a new link are one hunk each, and add up to the whole", async () => {
  const project = new Folder().init().commit({ gone: "1\n", link: "2\n", mode: "3\n" });
  for (const name of ["gone", "link"]) rmSync(project.at(name));
  symlinkSync("mode", project.at("link"));
  chmodSync(project.at("mode"), 0o755);
  const { workspace, hunks } = await split(project.commit({ 'é "empty"': "" }));
  expect(hunks.map(showHunk)).toEqual(["gone", "link", "mode", 'é "empty"']);
  expect(project.git("diff", "HEAD", await commitHunks(workspace, hunks, true))).toBe("");
});
