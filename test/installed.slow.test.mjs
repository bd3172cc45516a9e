import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { publint } from "publint";
import { beforeAll, expect, test } from "vitest";
import { Folder } from "./support/folder.ts";
import { draft, proven, repository } from "./support/sample.ts";

// npm keeps the user's own config, cache and certificates; our command is not on this PATH.
const env = {
  ...process.env,
  HOME: process.env.TEST_REAL_HOME,
  PATH: process.env.TEST_REAL_PATH,
  NODE_EXTRA_CA_CERTS: process.env.TEST_REAL_CA_CERTS,
};
const npm = (folder, ...args) => execFileSync("npm", args, { cwd: folder.path, env, encoding: "utf8", stdio: "pipe" });

/** A copy of what git would hold of this checkout. Packing rebuilds dist/, which other tests are running. */
function sources() {
  const copy = new Folder();
  const files = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    encoding: "utf8",
  }).split("\0");
  for (const file of files.filter((name) => name && existsSync(name))) cpSync(file, copy.at(file));
  return copy;
}

function install(spec) {
  const home = new Folder().write({ "package.json": '{"private": true, "type": "module"}' });
  npm(home, "install", "--prefer-offline", "--no-audit", "--allow-git=root", spec);
  return home;
}

function expectWorkingWizard(home) {
  const bin = home.at("node_modules/.bin/holdshort");
  const [empty, drafted] = [repository(), draft()].map((project) =>
    Object.assign(project, { env: { PATH: `${dirname(process.execPath)}:/usr/bin:/bin` } }),
  );
  const [, next] = empty.shell(`${bin} setup begin`).stdout.match(/^Next: (.*)/m);
  expect(empty.shell(next).stdout).toContain("## Step 2");
  expect(drafted.shell(`${bin} baseline`).status).toBe(0);
  const [review] = drafted.shell(`${bin} setup role design`).stdout.match(/- verdict:: accepted\n.*/);
  expect(drafted.edit(["## Review\n", `## Review\n${review}\n`]).shell(`${bin} setup done --live`).status).toBe(0);
}

let home;
beforeAll(() => {
  const copy = sources();
  symlinkSync(resolve("node_modules"), copy.at("node_modules"));
  home = install(copy.at(npm(copy, "pack", "--silent").trim().split("\n").at(-1)));
});

test("the wizard runs from an installed tarball", () => expectWorkingWizard(home));

test("the wizard runs when installed from a git URL", { timeout: 600_000 }, () =>
  expectWorkingWizard(install(`git+file://${sources().init().commit().path}`)),
);

test("publint has nothing to say", async () => {
  expect((await publint({ pkgDir: home.at("node_modules/holdshort"), pack: false, strict: true })).messages).toEqual(
    [],
  );
});

test("the documented library example type-checks and runs", async () => {
  const [, example] = readFileSync("docs/library.md", "utf8").match(/```js\n(.*?)```/s);
  home.write({ "gate.js": example, "gate.ts": example });
  const types = ["--types", "node", "--typeRoots", resolve("node_modules/@types")];
  execFileSync(
    resolve("node_modules/.bin/tsc"),
    ["--strict", "--noEmit", "--module", "nodenext", ...types, "gate.ts"],
    { cwd: home.path, stdio: "inherit" },
  );
  expect((await proven()).shell(`node ${home.at("gate.js")}`).status).toBe(0);
  expect(draft().shell(`node ${home.at("gate.js")}`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("baseline-scored"),
  });
});
