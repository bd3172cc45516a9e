import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { openRepository } from "../src/git/repository.ts";
import { changesIn, commitPaths } from "../src/workspace/snapshot.ts";
import { Workspace } from "../src/workspace/workspace.ts";
import { Folder } from "./support/folder.ts";

/** Each path of a checkout, with its mode and content. */
function listing(top) {
  const describePath = (path) => {
    const stat = lstatSync(path);
    return [stat.mode, stat.isFile() ? readFileSync(path, "utf8") : stat.isSymbolicLink() && readlinkSync(path)];
  };
  const names = readdirSync(top, { recursive: true }).filter((name) => !/^\.git(\/|$)/.test(name));
  return Object.fromEntries(names.map((name) => [name, describePath(join(top, name))]));
}

let project;
const commits = {};
const expected = {};

async function open(commit = commits.base) {
  const workspace = await Workspace.create(await openRepository(project.path, commit));
  onTestFinished(() => workspace.remove());
  return { workspace, inside: new Folder(workspace.top) };
}

beforeAll(() => {
  project = new Folder().init();
  const keep = (name, files) => {
    commits[name] = project.commit(files).git("rev-parse", "HEAD");
    expected[name] = listing(project.path);
  };
  keep("base", { ".gitignore": "*.log\n", "src/a": "one\n", "src/b": "two\n", "old/deep/c": "three\n", top: "four\n" });
  keep("edited", { "src/a": "ONE\n" });
  project.git("rm", "-rq", "old", "top");
  keep("reshaped", { "new/d": "five\n", "new/e": "six\n", "top/f": "seven\n" });
});

const TRACES = {
  "ignored files and empty folders": "echo x > src/run.log; mkdir -p empty/er src/empty",
  "a changed mode": "chmod +x src/b",
  "an edit of the same size and time": "cp -p src/b ../was; echo TWO > src/b; touch -r ../was src/b",
  "a nested repository": "git init -q src/inner && echo x > src/inner/x",
  "a wrecked .git": "git rm -q --cached src/b; echo x > src/b; rm -rf .git; echo junk > .git",
  "a folder in place of a file": "rm src/b top; mkdir src/b top; echo x > src/b/x; echo x > top/x",
  "a file in place of a folder": "rm -r src; echo x > src",
  "a link in place of a file": "rm src/b; ln -s a src/b",
  "a link to a folder that was moved away": "mv src ../moved; ln -s ../moved src",
  "a folder that was emptied": "rm -r old/deep",
  "files where another commit has its own": "mkdir new; echo x > new/d; echo x > new/x",
};

describe.each(["base", "edited", "reshaped"])("a reset to the %s commit", (name) => {
  test.each(Object.entries(TRACES))("leaves nothing of %s", async (_, script) => {
    const { workspace, inside } = await open();
    expect(inside.shell(`set -e; ${script}`).status).toBe(0);
    await workspace.reset(commits[name]);
    expect(listing(workspace.top)).toEqual(expected[name]);
    expect(inside.git("rev-parse", "HEAD")).toBe(commits[name]);
    expect(inside.git("status", "--porcelain")).toBe("");
  });
});

test("a link is also removed from a folder that only a later commit has", async () => {
  const { workspace, inside } = await open();
  await workspace.reset(commits.reshaped);
  inside.shell("mv new ../moved; ln -s ../moved new");
  await workspace.reset(commits.reshaped);
  expect(listing(workspace.top)).toEqual(expected.reshaped);
  expect(inside.read("../moved/d")).toBe("five\n");
});

test("permissions that git does not track are put back, even after a look at the changes", async () => {
  const { workspace, inside } = await open();
  // Git compares times in whole seconds.
  await sleep(1100);
  inside.shell("chmod 600 src/b");
  expect(await changesIn(workspace)).toEqual([]);
  await workspace.reset();
  expect(listing(workspace.top)).toEqual(expected.base);
});

test("a commit that added and removed files leaves no trace, in the checkout or in the next commit", async () => {
  const { workspace, inside } = await open();
  inside.shell("mkdir extra; echo x > extra/x; rm -r old");
  const first = await commitPaths(workspace, commits.base, ["extra/x", "old/deep/c"], "First");
  await workspace.reset();
  expect(listing(workspace.top)).toEqual(expected.base);
  inside.write({ top: "changed\n" });
  const second = await commitPaths(workspace, commits.base, ["top"], "Second");
  const changed = (commit) => workspace.git(["diff-tree", "-r", "--name-status", commits.base, commit]);
  expect([await changed(first), await changed(second)]).toEqual(["A\textra/x\nD\told/deep/c\n", "M\ttop\n"]);
});

test("a reset that git cannot make fails, and the next one is whole", async () => {
  const { workspace, inside } = await open();
  inside.shell("echo x > src/b; touch ../git/index.lock");
  await expect(workspace.reset(commits.edited)).rejects.toThrow("git reset failed");
  inside.shell("rm ../git/index.lock");
  await workspace.reset(commits.reshaped);
  expect(listing(workspace.top)).toEqual(expected.reshaped);
});

test("an edit is undone where the user's settings tell git not to look at files", async () => {
  const settings = new Folder().write({ config: "[core]\n\tignoreStat = true\n" });
  vi.stubEnv("GIT_CONFIG_GLOBAL", settings.at("config"));
  onTestFinished(() => vi.unstubAllEnvs());
  const { workspace, inside } = await open();
  inside.write({ "src/b": "edited\n" });
  await workspace.reset();
  expect(listing(workspace.top)).toEqual(expected.base);
});
