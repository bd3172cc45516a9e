import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { scoring, search, signed, statuses } from "../search/support.mjs";
import { errors, Folder } from "../support/folder.ts";
import { draft, proven, scoredBy, setting } from "../support/sample.ts";

afterEach(() => vi.unstubAllEnvs());

function globally(lines) {
  const home = new Folder().write({ config: `[include]\npath = ~/.gitconfig\n${lines}\n` });
  vi.stubEnv("GIT_CONFIG_GLOBAL", home.at("config"));
}

/** A project whose scorer works only where this command does. */
const needing = (command, files) => draft([scoredBy(`${command} && sh score.sh`)], files);

async function expectMeasured(project) {
  const { data, text } = await project.call("baseline");
  expect(data.record?.samples.queries.values, text).toEqual([120, 120, 120]);
}

test.for([
  ["the repository's", "false", 2],
  ["the global", undefined, 3],
])("line ends follow %s setting, as in the owner's checkout", ([, own, bytes]) => {
  const files = { "line.txt": "a\n", ".gitattributes": "*.sh -text\n" };
  const project = needing(`test $(wc -c < line.txt) = ${bytes}`, files);
  if (own) project.git("config", "core.autocrlf", own);
  globally("[core]\nautocrlf = true");
  return expectMeasured(project);
});

test("tags are there after each reset, and a scorer cannot touch the owner's", async () => {
  const project = needing('test "$(git describe)" = v1 && git tag -d light v1 >&2');
  project.git("tag", "-am", "One", "v1");
  project.git("tag", "light");
  await expectMeasured(project);
  expect(project.git("tag")).toBe("light\nv1");
});

test("what the owner excludes is no edit of a worker's, and other files still are", async () => {
  const project = await signed(["touch src/a.log", "touch src/a.txt"]);
  project.write({ ".git/info/exclude": "*.log\n" });
  expect(statuses(await search(project, 2))).toEqual(["failed", "no-gain"]);
});

const twoGains = () =>
  signed(
    [100, 90].map((queries) => `git status && git log -1 && ${scoring(queries)}`),
    [setting("prepare: 'true'")],
  );

test("a global split index leaves git working in every attempt", async () => {
  const project = await twoGains();
  globally("[core]\nsplitIndex = true");
  expect(statuses(await search(project, 2))).toEqual(["improved", "improved"]);
});

const hasReftable = /--ref-format/.test(
  spawnSync("git", ["refs", "migrate", "-h"], { cwd: new Folder().init().path }).output.join(),
);

test.skipIf(!hasReftable)("reftable, as the default and in the owner's repository", async () => {
  const project = await twoGains();
  project.git("tag", "v1");
  project.git("refs", "migrate", "--ref-format=reftable");
  globally("[init]\ndefaultRefFormat = reftable");
  expect(statuses(await search(project, 2))).toEqual(["improved", "improved"]);
});

test("in a sparse partial clone, skeptics and the report see a change outside the checkout", async () => {
  const seen = new Folder();
  const skeptic = `cat > ${seen.at("prompt")}; echo '{"verdict": "stands", "counterexample": ""}'`;
  const origin = await signed(
    [scoring(100), scoring(90)],
    [setting(`skeptics: 1\nskeptic_command: ${JSON.stringify(skeptic)}`)],
  );
  origin.commit().git("config", "uploadpack.allowFilter", "true");
  const clone = origin.clone("--filter=blob:none", "--sparse");
  clone.git("sparse-checkout", "set", "auto");
  expect(statuses(await search(clone, 2))).toEqual(["improved", "improved"]);
  for (const text of [seen.read("prompt"), (await clone.call("report")).text])
    expect(text).toMatch(/-QUERIES=120\n\+QUERIES=90/);
  expect(clone.has("src")).toBe(false);
});

test("a git before 2.31 is named as the cause", async () => {
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  // Every git prints back a flag that `rev-parse` does not know, so the flag is hidden from this one.
  const bin = new Folder().write({
    git: `#!/bin/bash\n${real} "\${@/--path-format/--unknown}" | sed s/--unknown/--path-format/\n`,
  });
  chmodSync(bin.at("git"), 0o755);
  const project = await proven();
  expect(errors(project.json("setup", "done"))).toEqual([]);
  project.env.PATH = `${bin.path}:${process.env.PATH}`;
  expect(project.json("setup", "done")).toMatchObject({
    exitCode: 2,
    diagnostics: [{ message: "The git on PATH is older than 2.31." }],
  });
});
