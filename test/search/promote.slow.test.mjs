import { execFileSync } from "node:child_process";
import { beforeAll, describe, expect, test } from "vitest";
import { errors, Folder, warnings } from "../support/folder.ts";
import { setting } from "../support/sample.ts";
import { scoring, search, signed } from "./support.mjs";

const promote = (project, options) => project.call("promote", { attempt: "best", ...options });

describe("a whole result", () => {
  let project;
  beforeAll(async () => {
    const note = `Fixes #1 for @octocat [skip ci] https://example.com/o/r/issues/2 Co-authored-by: M <m@example.com>`;
    project = await signed([
      `${scoring(90)}; echo 'TRIED: ${note}'`,
      scoring(500),
      `${scoring(40)}; echo TRIED: one join`,
    ]);
    await search(project, 3);
  });

  test("`best` is the result's own commit", async () => {
    const { best, attempts } = project.json("status").data;
    expect(project.json("promote", "best").data).toEqual({
      branch: "holdshort/q1-3",
      commit: attempts[best.attempt - 1].commit,
    });
  });

  test("--squash is one commit with the same files, and a message that acts on nothing", async () => {
    const before = project.contents(/^\.git\/(objects|refs|logs)/);
    const { branch, message } = project.json("promote", "best", "--squash").data;
    expect(project.git("rev-parse", `${branch}^`)).toBe(project.git("rev-parse", "HEAD"));
    expect(project.git("diff", branch, project.json("status").data.attempts[2].commit)).toBe("");
    expect(project.git("log", "-1", "--format=%B", branch)).toBe(message);
    expect(message).toMatch(
      /^queries: 120 to 40 \(67% lower\)\n\n.*claimed:.*"one join".*report\.sh \(\+2 -1\).*Audit:/s,
    );
    expect(message).not.toMatch(/#\d|\B@\w|\[skip|:\/\/|-by:/);
    expect(execFileSync("git", ["interpret-trailers", "--parse"], { input: message, encoding: "utf8" })).toBe("");
    expect(project.contents(/^\.git\/(objects|refs|logs)/)).toEqual(before);
  });

  test("a squashed loss does not pass for a gain", async () => {
    const result = await promote(project, { attempt: 2, squash: true });
    expect([result.data.message.split("\n")[0], warnings(result)]).toEqual([
      "Apply attempt 2, which is no proven gain",
      ["promote"],
    ]);
  });

  test.each([
    [["bset"], /by its number, or by `best`/],
    [["best", "--scorings", "5"], /limits `--minimal`/],
    [["best", "--minimal", "--scorings", "1"], /2 or more/],
    [["best", "--minimal", "--branch", "a..b"], /not a valid name/],
    [["2", "--minimal"], /no standing gain/],
  ])("%j is refused", (args, message) => {
    const { status, stderr } = project.run("promote", ...args);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  });

  test("--minimal runs no scorer that is not signed", async () => {
    const edited = project.copy().edit(["scorer: sh score.sh", "scorer: sh other.sh"]);
    expect(errors(await promote(edited, { minimal: true }))).toEqual(["approval"]);
  });
});

test("with no result there is no best, and no pull request", async () => {
  const project = await signed([scoring(500)]);
  await search(project, 1);
  expect([errors(await promote(project)), errors(await project.call("report", { pr: true }))]).toEqual([
    ["ledger"],
    ["ledger"],
  ]);
});

describe("--minimal", () => {
  const BASE = "# a\nQUERIES=120\n# b\nWRONG=0\n# c\n# d\n# caf\xe9\n";
  const FILES = { "src/report.sh": Buffer.from(BASE, "latin1") };
  const edit = (...scripts) => `LC_ALL=C sed -i ${scripts.map((script) => `-e '${script}'`).join(" ")} src/report.sh`;
  const GAIN = "s/=120/=30/";
  const added = (project, { data }) =>
    project
      .git("diff", "-U0", "HEAD", data.branch)
      .split("\n")
      .filter((line) => /^[+-](?![+-])/.test(line));

  async function night(move, edits = [], files = {}) {
    const project = await signed([move], edits, { ...FILES, ...files });
    expect((await search(project, 1)).data.best?.attempt).toBe(1);
    return project;
  }

  test("leaves out spare hunks and files, and a helper once its caller has gone", async () => {
    const hunks = edit(
      "1i a_long_helper() { :; }",
      "s/^# c$/a_long_helper/",
      "/^# d/a QUERIES=$((QUERIES / 4))",
      "/^# b/d",
    );
    const project = await night(`${hunks}; head -c 900 /dev/urandom > 'src/a b.bin'`);
    const result = await promote(project, { minimal: true });
    expect(result.diagnostics).toEqual([]);
    const kept = execFileSync("git", ["show", `${result.data.branch}:src/report.sh`], { cwd: project.path });
    expect(kept.toString("latin1")).toBe(BASE.replace("# d\n", "# d\nQUERIES=$((QUERIES / 4))\n"));
    expect(result.data.minimal).toMatchObject({
      hunks: 5,
      leftOut: ["src/a b.bin", "src/report.sh:1", "src/report.sh:3", "src/report.sh:5"],
    });
    expect(project.git("fsck", "--no-dangling")).toBe("");
    expect((await project.call("report", { pr: true })).text).toMatch(/What was left out.*Of its 5 hunks/s);
    const body = async ({ data }) => (await project.call("report", { pr: true, branch: data.branch })).text;
    expect(await body(result)).toMatch(/What was left out(?!.*\| `src\/a b\.bin`)/s);
    expect(await body(await promote(project, { squash: true }))).toMatch(
      /^(?!.*What was left out).*\| `src\/a b\.bin`/s,
    );
  });

  test("stays within its scorings, and says what it did not get to", async () => {
    const project = await night(edit(GAIN, "s/^# d$/# a longer comment than any other hunk has/", "$a # z"));
    const result = await promote(project, { minimal: true, scorings: 2 });
    expect(result.data.minimal).toEqual({ hunks: 3, leftOut: ["src/report.sh:6"], unsettled: 2, scorings: 2 });
    expect(result.text).toContain("settled nothing about 2 hunks");
  });

  test("keeps what only the test or a control needs", async () => {
    const files = { "check.sh": '. ./src/report.sh; [ "$QUERIES" -ge 100 ] || [ -f src/needed ]' };
    const hunks = edit("s/=120/=30 BAD=1/", "s/^# c$/unset BAD/", "$a # spare");
    files["score.sh"] =
      "set -e; . ./src/report.sh; [ $QUERIES ]; echo queries=$QUERIES; echo wrong_rows=$((WRONG + BAD))";
    const project = await night(`${hunks}; echo x > src/needed`, [setting("test: sh check.sh")], files);
    expect((await promote(project, { minimal: true })).data.minimal.leftOut).toEqual(["src/report.sh:7"]);
  });

  test("keeps the whole when the rest fails on the held-out data", async () => {
    const files = { "held.sh": 'HELD=120; . ./src/report.sh; echo "METRIC queries=$HELD"; echo METRIC wrong_rows=0' };
    const project = await night(edit(GAIN, "$a HELD=30"), [setting("holdout: sh held.sh")], files);
    const result = await promote(project, { minimal: true });
    expect(result.text).toMatch(/whole change was kept.*Its status is `overfit`/);
    expect([added(project, result), result.data.minimal.leftOut]).toEqual([
      ["-QUERIES=120", "+QUERIES=30", "+HELD=30"],
      [],
    ]);
  });

  test("keeps the whole when the scorer is down", async () => {
    const marks = new Folder();
    const scorer = `set -eu; [ ! -f ${marks.at("down")} ]; . ./src/report.sh; echo queries=$QUERIES; echo wrong_rows=$WRONG`;
    const project = await night(edit(GAIN, "$a # spare"), [], { "score.sh": scorer });
    marks.write({ down: "" });
    expect((await promote(project, { minimal: true })).data.minimal.failed).toMatch(/does not score now/);
  });

  test("under noise, keeps a small true gain, drops a comment, and gives the rest its own interval", async () => {
    const scorer =
      "set -eu; . ./src/report.sh; echo queries=$QUERIES.$((HOLDSHORT_SEED % 997)); echo wrong_rows=$WRONG";
    const move = edit(GAIN, "s/^# c$/QUERIES=$((QUERIES - 4))/", "$a # spare");
    const project = await night(move, [], { "score.sh": scorer });
    const { data } = await promote(project, { minimal: true });
    expect(data.minimal.leftOut).toEqual(["src/report.sh:7"]);
    expect(data.message).toMatch(
      /Cut down from attempt 1.*Interval: queries is 2[5-7][\d.]* to 2[5-7][\d.]* with 95%/s,
    );
  });
});
