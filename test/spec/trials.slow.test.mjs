// What is found out before a search spends anything, and what a skeptic's silence counts for.
import { cpSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { suppliedOracleFiles } from "../../src/spec/missing-oracle.ts";
import { Folder } from "../support/folder.ts";
import { hands, problem, V } from "./support.mjs";

const solve = (folder) => folder.call("runSpec", { file: "spec.json", workerCommand: folder.args.at(-1), yes: true });
const judgedBy = (command, text = "right") => problem({ insertion: hands(text) }, { [`${V}.command`]: command });
const OWN = '"$HOLDSHORT_SPEC_DIR"';

describe("the oracle", () => {
  test.for([
    ["no-such-prover a.txt", /program `no-such-prover`.*not found on PATH/],
    ["no-such-prover a.txt | grep ok", /program `no-such-prover`/],
    ["timeout 5 no-such-prover a.txt", /program `no-such-prover`/],
    [`sh ${OWN}/calls-prover.sh`, /program `no-such-prover`/],
    [`node ${OWN}/gone.mjs a.txt`, /gone\.mjs`, is not there/],
    ["sh oracle.sh", /not beside the spec.*\$HOLDSHORT_SPEC_DIR\/oracle\.sh/s],
    ["python3 -m no_such_checker a.txt", /module `no_such_checker`/],
    [`set -e; node ${OWN}/imports.mjs`, /module `no-such-checker`/],
    [`node ${OWN}/needs-helper.mjs`, /module `.*\/helper\.mjs`/],
    [`python3 ${OWN}/spawns.py`, /program `no-such-prover`/],
    [`${OWN}/calls-prover.sh`, /cannot be started.*Permission denied/],
  ])("%s is refused before any call", async ([command, why]) => {
    const folder = judgedBy(command).write({
      "calls-prover.sh": "no-such-prover a.txt",
      "needs-helper.mjs": 'import "./helper.mjs";',
      "spawns.py": 'import subprocess\nsubprocess.run(["no-such-prover"])',
      "imports.mjs": 'import "no-such-checker";',
    });
    const { exitCode, text } = await solve(folder);
    expect([exitCode, text, folder.calls(), folder.has("spec.ledger.jsonl")]).toEqual([
      2,
      expect.stringMatching(why),
      [],
      false,
    ]);
  });

  test.for([
    ["fails on empty files", "grep -qx right a.txt", "right"],
    ["is the candidate", "sh a.txt | grep -qx yes", "echo yes"],
    ["is built from the candidate", "[ -s a.txt ] && cp a.txt built && chmod +x built; ./built", "true"],
    ["is a function that the candidate defines", ". ./a.txt; solve", "solve() { true; }"],
    ["falls back on another program", "no-such-prover a.txt || grep -qx right a.txt", "right"],
    ["imports the candidate", "cp a.txt a.py; python3 -c 'from a import x'", "x = 1"],
  ])("one that %s is not refused", async ([, command, text]) => {
    expect((await solve(judgedBy(command, text))).data.result).toBe("verified");
  });

  test("a candidate that calls a missing program is only wrong", async () => {
    expect((await solve(judgedBy("sh a.txt && [ -s a.txt ]", "no-such-prover"))).data.result).toBe("no-solution");
  });

  test("a program that only a real candidate reaches stops the run, which goes on once it is there", async () => {
    const folder = judgedBy(`[ -s a.txt ] && PATH=${OWN}/bin late-prover`);
    expect(await solve(folder)).toMatchObject({ exitCode: 2, text: expect.stringContaining("`late-prover`") });
    const calls = folder.calls();
    folder.write({ "bin/late-prover": "#!/bin/sh\n" }).shell("chmod +x bin/*");
    expect([(await solve(folder)).data.result, folder.calls()]).toEqual(["verified", calls]);
  });

  test.for([
    ["sh check.sh", ["check.sh", "a.txt"], ["check.sh"]],
    ["npm test", ["package.json", "a.js"], ["package.json"]],
    ["make check", ["Makefile"], ["Makefile"]],
    ["python3 -m pytest", ["test_a.py", "a.py"], ["test_a.py"]],
    [`node ${OWN}/oracle.mjs answer.js`, ["answer.js"], []],
    [`node answer.js | node ${OWN}/oracle.mjs`, ["answer.js"], []],
    ["lean Proof.lean", ["Proof.lean"], []],
  ])("of %s on %j, the candidate supplies %j", ([command, artifactToVerify, supplied]) => {
    expect(suppliedOracleFiles({ command, artifactToVerify })).toEqual(supplied);
  });

  test("a pass that may show nothing says so in the report and the diagnostics", async () => {
    const [hollow, sound] = [await solve(judgedBy("true")), await solve(judgedBy("grep -qx right a.txt"))];
    expect([hollow.data.markdown, hollow.diagnostics.length, sound.diagnostics]).toEqual([
      expect.stringContaining("passes empty files"),
      1,
      [],
    ]);
  });

  test("the preview warns of that", () => {
    const [own, sound] = [judgedBy("sh a.txt"), problem({})].map((folder) => folder.run(...folder.args).stderr);
    expect([own, sound]).toEqual([
      expect.stringContaining("Warning: the candidate supplies a.txt"),
      expect.not.stringContaining("Warning"),
    ]);
  });
});

describe("a skeptic", () => {
  const STANDS = `echo '{"verdict": "stands"}'`;
  const onReal = (script) => `grep -qxE 'right|other' $PROMPT && { ${script}; }; ${STANDS}`;

  test.for([
    ["echo Out of order >&2; exit 1", /exited with code 1: Out of order/],
    ["echo Perhaps.", /no readable verdict/],
  ])("that gives no verdict (%s) stops the run before any route works", async ([skeptic, why]) => {
    const folder = problem({ insertion: hands("right"), skeptic });
    const { exitCode, text } = await solve(folder);
    expect([exitCode, text, folder.calls()]).toEqual([2, expect.stringMatching(why), ["skeptic", "skeptic"]]);
    expect((await solve(folder.write({ "agents/skeptic": STANDS }))).data.result).toBe("verified");
  });

  test("that fails once is asked again", async () => {
    const skeptic = onReal("mkdir $HOLDSHORT_SPEC_DIR/once && exit 1");
    expect((await solve(problem({ insertion: hands("right"), skeptic }))).data.result).toBe("verified");
  });

  test("that crashes on one candidate has not refuted it, and blocks no route", async () => {
    const folder = problem({ insertion: hands("right"), skeptic: onReal("echo Too long >&2; exit 1") });
    const { data } = await solve(folder);
    expect(data).toMatchObject({ stop: "converged", candidates: [{ votesFor: 0, noVerdict: 1, oracle: null }] });
    expect(data.markdown).toMatch(/Not judged.*0 of 1 \(1 gave no verdict\).*Too long/s);
    expect(folder.calls()).toContain("insertion-2");
  });

  test("that crashes on every candidate ends the search with the cause", async () => {
    const folder = problem({
      insertion: hands("right"),
      trimming: hands("other"),
      skeptic: onReal("echo Too long >&2; exit 1"),
    });
    expect(await solve(folder)).toMatchObject({
      exitCode: 2,
      data: { stop: "skeptics-down", rounds: 1, markdown: expect.stringContaining("NOT JUDGED") },
      diagnostics: [{ message: expect.stringContaining("Too long") }],
    });
  });

  test("that goes down stops the run, which goes on from there", async () => {
    const skeptic = `[ -e $HOLDSHORT_SPEC_DIR/down ] && exit 1; ${STANDS}`;
    const folder = problem({ insertion: `touch $HOLDSHORT_SPEC_DIR/down; ${hands("right")}`, skeptic });
    expect((await solve(folder)).exitCode).toBe(2);
    folder.shell("rm down");
    expect((await solve(folder)).data).toMatchObject({ result: "verified", rounds: 1 });
    expect(folder.calls().filter((name) => name.startsWith("insertion"))).toEqual(["insertion-1"]);
  });
});

test("a stored ledger with a trial and a second asking is resumed without a call", () => {
  const folder = new Folder();
  cpSync("test/frozen/spec-ledger-1", folder.path, { recursive: true });
  cpSync("test/frozen/spec-ledger-retried.jsonl", folder.at("spec.ledger.jsonl"));
  expect(folder.json("spec", "run", "spec.json", "--yes", "--worker-command", "exit 1").data).toMatchObject({
    result: "verified",
    spend: { calls: 19 },
  });
});
