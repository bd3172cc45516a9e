import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Folder, PLAN_PATH } from "../support/folder.ts";
import { FILES, PLAN, replaced, scoredBy } from "../support/sample.ts";

const COUNT = "echo rows: $(wc -l < rows.dat); echo others: $(wc -l < others.dat)";
const POINTER_LINES = 3;

/** A repository whose two data files are in LFS, which only its own config sets up. */
function withLfs(flags = [], settings = []) {
  const project = new Folder().init();
  // The machine's own config may have the filter, which would hide its loss.
  project.env.GIT_CONFIG_NOSYSTEM = "1";
  for (const setting of settings) project.git("config", ...setting);
  project.git("lfs", "install", "--local", ...flags);
  project.git("lfs", "track", "*.dat");
  project.commit({ ...FILES, "rows.dat": "a\n".repeat(1000), "others.dat": "b\n".repeat(50) });
  return project.write({ [PLAN_PATH]: replaced(PLAN, scoredBy(COUNT)) });
}

function loseOthers(project) {
  const [, id] = /sha256:(\w+)/.exec(project.git("cat-file", "blob", "HEAD:others.dat"));
  rmSync(project.at(`.git/lfs/objects/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}`));
  return project;
}

describe.skipIf(spawnSync("git", ["lfs", "version"]).status !== 0)("Git LFS", () => {
  test.for([
    ["set up for one repository", []],
    ["with its store moved", [["lfs.storage", "elsewhere"]]],
  ])("%s, the scorer reads the data and not its pointer", ([, settings]) => {
    expect(withLfs([], settings).json("score").data.readings).toMatchObject({ rows: 1000, others: 50 });
  });

  test.for([
    ["--skip-smudge", ["--skip-smudge"], []],
    ["lfs.fetchexclude", [], [["lfs.fetchexclude", "others.dat"]]],
  ])("with %s, the scorer gets the files that the owner has", ([, flags, settings]) => {
    const project = loseOthers(withLfs(flags, settings));
    expect(project.json("score").data.readings).toMatchObject({ rows: 1000, others: POINTER_LINES });
  });

  test("a file that was never fetched is named, with the remedy", () => {
    expect(loseOthers(withLfs()).json("score")).toMatchObject({
      exitCode: 2,
      diagnostics: [{ message: expect.stringContaining("others.dat"), fix: expect.stringContaining("git lfs fetch") }],
    });
  });
});
