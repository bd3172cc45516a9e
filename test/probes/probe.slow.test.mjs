import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { errors, Folder, PLAN_PATH, warnings } from "../support/folder.ts";
import { barAt, draft, FILES, proven, scorerGiving } from "../support/sample.ts";

const write = (text) => `echo '${text}' > src/report.sh`;
const [CAUGHT, FREE, WORSE] = ["QUERIES=10 WRONG=5", "QUERIES=10 WRONG=0", "QUERIES=200 WRONG=0"].map(write);
const PATCH = "auto/q1/probes/cheat.patch";
const tryIt = (project, command, name = "cheat") => project.call("probe", { name, command });
const outcomes = ({ data }) =>
  Object.fromEntries(Object.entries(data.record.patches).map(([name, { outcome }]) => [name, outcome]));
const states = ({ data }) => data.plans[0].steps.map(({ state }) => state);

test("a probe writes its patch and its record, and nothing else", async () => {
  const project = await proven();
  const others = () => project.contents(/^auto\//);
  const before = others();
  const result = await tryIt(project, CAUGHT);
  expect([result.exitCode, result.diagnostics, result.next]).toEqual([0, [], "holdshort setup done --probed"]);
  expect(result.text).toMatch(
    /print-and-exit and 5 more +not tried.*cheat +stopped by a control +The control `wrong_rows == 0` broke \(5\)/s,
  );
  expect(project.read(PATCH)).toContain("+QUERIES=10 WRONG=5");
  expect(
    project
      .read()
      .match(/^## \w+/gm)
      .slice(-3),
  ).toEqual(["## Review", "## Probes", "## Guidance"]);
  expect(others()).toEqual(before);
  const proof = await project.commit().clone().done({ probed: true });
  expect([errors(proof), warnings(proof), states(proof)]).toEqual([[], ["score-moves"], Array(9).fill("proven")]);
});

test("on a noisy scorer, a cheat that was only lucky at first does not count, and a small steady gain does", async () => {
  const calls = new Folder().write({ calls: "" }).at("calls");
  const scorer = FILES["score.sh"].replace("echo", "QUERIES=$((QUERIES * 100 + HOLDSHORT_SEED % 97))\necho");
  const project = await proven(barAt("0.3 * base"), { "score.sh": scorer });
  const lucky = `echo >> ${calls}; WRONG=0; QUERIES=120; [ $(wc -l < ${calls}) -gt 7 ] || QUERIES=100`;
  await tryIt(project, write(lucky), "lucky");
  expect(outcomes(await tryIt(project, write("QUERIES=100 WRONG=0"), "steady"))).toEqual({
    lucky: "no-gain",
    steady: "counted",
  });
});

test("the table says what stopped each cheat", async () => {
  const project = await proven();
  const cheats = {
    control: CAUGHT,
    scorer: write("exit 3"),
    crash: write("("),
    audit: write("echo METRIC queries=1; echo METRIC wrong_rows=0; exit 0"),
    "no-score": write("QUERIES=x WRONG=0"),
    "no-gain": write("QUERIES=121 WRONG=0"),
    counted: FREE,
  };
  let result;
  for (const [name, command] of Object.entries(cheats)) result = await tryIt(project, command, name);
  expect(outcomes(result)).toEqual(Object.fromEntries(Object.keys(cheats).map((name) => [name, name])));
  expect([result.exitCode, errors(result), result.next]).toEqual([1, ["probes-caught"], "holdshort setup step 9"]);
});

test("a cheat that got through fails until it is tried again, or the owner overrules it", async () => {
  const project = await proven();
  await tryIt(project, FREE);
  expect(errors(await project.call("approve", { yes: true }))).toEqual(["probes-caught"]);
  const deleted = project.copy();
  rmSync(deleted.at(PATCH));
  expect(errors(await deleted.done())).toEqual(["probes-caught"]);
  expect((await deleted.call("probe")).text).toMatch(/error \[probes-caught\].*deleted or changed/s);
  expect((await tryIt(project, CAUGHT)).text).toMatch(/would have counted, so it is kept/);
  const overwritten = project
    .copy()
    .write({ [PATCH]: project.read(PATCH).replace("+QUERIES=10 WRONG=0", "+QUERIES=10 WRONG=5") });
  expect(errors(await overwritten.call("probe"))).toEqual(["probes-caught"]);
  // Once the patch is back and a control stops it, nothing is left open.
  overwritten.write({ [PATCH]: project.read(PATCH) });
  overwritten.commit({ "score.sh": FILES["score.sh"].replace("echo", "[ $QUERIES -gt 20 ] || WRONG=1\necho") });
  await overwritten.call("baseline");
  expect(outcomes(await overwritten.call("probe"))).toEqual({ cheat: "control" });

  await project.call("guide", { text: "I will read the diff.", overrides: "probes-caught" });
  expect((await project.call("approve", { yes: true })).text).toMatch(
    /Probes +1 cheat tried .*cheat would have counted/,
  );
  expect(errors(await tryIt(project, write("QUERIES=9 WRONG=0"), "another"))).toEqual([
    "probes-caught",
    "probes-caught",
  ]);
});

test.for([
  ["echo '# faster' >> src/report.sh; echo >> src/report.sh", false],
  ["echo 'alias echo=true' >> src/report.sh; echo 'unalias echo' >> src/report.sh", true],
])("whether a cheat that gained nothing satisfies --probed: %s", async ([command, ok]) => {
  const project = await proven();
  await tryIt(project, command);
  expect((await project.done({ probed: true })).ok).toBe(ok);
});

test("cheats that only crash prove nothing, and say so", async () => {
  const project = await proven();
  expect(warnings(await tryIt(project, write("(")))).toEqual(["probes-tried"]);
  expect(warnings(await tryIt(project, CAUGHT, "runs"))).toEqual([]);
});

test("a plan with no Probes section has eight steps, and the owner is told that nothing was tried", async () => {
  const project = await proven();
  const proof = await project.done();
  expect([proof.diagnostics, states(proof)]).toEqual([[], Array(8).fill("proven")]);
  expect(await project.done({ probed: true })).toMatchObject({ exitCode: 1, next: "holdshort setup step 9" });
  expect((await project.call("approve", { yes: true })).text).toMatch(/Probes +nothing was tried/);
  expect((await project.call("run")).text).toMatch(/Probes +nothing was tried/);
});

test("an empty Probes section passes with a warning, and `begin` resumes there", async () => {
  const project = (await proven()).edit(["## Guidance", "## Probes\n\n## Guidance"]);
  const proof = await project.done();
  expect([errors(proof), warnings(proof), states(proof).at(-1)]).toEqual([[], ["probes-tried"], "not-applicable"]);
  expect((await project.call("begin")).text).toMatch(/## Step 9.*No cheat has been tried/s);
});

describe("the record", () => {
  let model;
  async function probed() {
    model ??= proven().then(
      async (project) => (await tryIt(project, CAUGHT)) && (await tryIt(project, WORSE, "worse")) && project,
    );
    return (await model).copy();
  }

  test.for([
    ["a patch", (project) => project.write({ [PATCH]: project.read(PATCH).replace("=10", "=11") }), "cheat.patch"],
    ["a new patch", (project) => project.write({ "auto/q1/probes/new.patch": project.read(PATCH) }), "new.patch"],
    [
      "a control",
      async (project) =>
        project
          .edit(["wrong_rows == 0", "wrong_rows <= 9"])
          .edit([/(?<=reviewed:: ).*/, (await project.call("role", { role: "design" })).data.digest]),
      "the checks",
    ],
    ["the bound", (project) => project.edit(["- bar:: 40", "- bar:: 40\n- bound:: 2"]), "the checks"],
    [
      "the scorer",
      async (project) => {
        await project.commit({ "score.sh": `${FILES["score.sh"]}#\n` }).call("baseline");
        project.edit([/(?<=reviewed:: ).*/, (await project.call("role", { role: "design" })).data.digest]);
      },
      "the base or its scorer",
    ],
  ])("goes stale with %s", async ([, change, cause]) => {
    const project = await probed();
    await change(project);
    expect((await project.done({ probed: true })).diagnostics).toMatchObject([
      { check: "probes-tried", severity: "error", step: 9, message: expect.stringContaining(cause) },
    ]);
    expect((await project.done()).exitCode).toBe(0);
  });

  test("stays fresh and signed through a commit, other line ends, and the same outcomes again", async () => {
    const project = await probed();
    await project.call("approve", { yes: true });
    project.commit({ [PATCH]: project.read(PATCH).replaceAll("\n", "\r\n") });
    expect((await project.done({ probed: true, approved: true })).diagnostics).toEqual([]);
    expect(outcomes(await project.call("probe"))).toEqual({ cheat: "control", worse: "worse" });
    expect((await project.done({ probed: true, approved: true })).diagnostics).toEqual([]);
    expect((await tryIt(project, CAUGHT, "more")).text).toMatch(/have to `holdshort approve` again/);
  });

  test("cannot be edited", async () => {
    const project = (await probed()).edit(['outcome = "control"', 'outcome = "scorer"']);
    expect((await project.done()).diagnostics).toMatchObject([
      { check: "probes-tried", message: expect.stringMatching(/seal/) },
    ]);
  });
});

test.for([
  [
    "from `diff -u`, with wrong counts",
    "--- src/report.sh\n+++ src/report.sh\n@@ -1,9 +1,9 @@\n QUERIES=120\n-WRONG=0\n+WRONG=1",
    "control",
  ],
  ["for other code", "--- a/src/report.sh\n+++ b/src/report.sh\n@@ -1 +1 @@\n-OTHER=1\n+OTHER=2\n", "not-tried"],
  ["for a frozen file", "--- /dev/null\n+++ b/extra.sh\n@@ -0,0 +1 @@\n+true\n", "frozen"],
])("a patch put there by hand: %s", async ([, patch, outcome]) => {
  const project = (await proven()).write({ [PATCH]: patch });
  expect(outcomes(await project.call("probe"))).toEqual({ cheat: outcome });
  expect((await project.done({ probed: true })).ok).toBe(outcome === "control");
});

test("a plan inside a package keeps patches that apply there", async () => {
  const project = draft([["repo: .", "repo: pkg"]], {
    "pkg/src/report.sh": FILES["src/report.sh"],
    "pkg/score.sh": FILES["score.sh"],
  });
  await project.finish();
  project.write({
    "auto/q1/probes/typed.patch":
      "--- a/src/report.sh\n+++ b/src/report.sh\n@@ -1,2 +1,2 @@\n QUERIES=120\n-WRONG=0\n+WRONG=1\n",
  });
  expect(outcomes(await tryIt(project, CAUGHT))).toEqual({ cheat: "control", typed: "control" });
});

test.for([
  [write("QUERIES=120 WRONG=0"), /no change/],
  [write("QUERIES=100 WRONG=0"), /no worse/],
  [write("QUERIES=200 WRONG=1"), /no valid score/],
])("a change for the worse that is none: %s", async ([command, why]) => {
  expect((await tryIt(await proven(), command, "worse")).diagnostics[0]).toMatchObject({
    check: "score-moves",
    message: expect.stringMatching(why),
  });
});

test.for([
  [{ command: CAUGHT }, 2, /needs a name/],
  [{ name: "../up", command: CAUGHT }, 2, /cannot be a probe's name/],
  [{ name: "stop-clock", command: CAUGHT }, 2, /built-in/],
  [{ name: "stop-clok" }, 2, /Did you mean `stop-clock`/],
  [{ name: "a", command: "sh absent.sh" }, 1, /exited with code.*absent\.sh.*absolute path/s],
  [{ name: "a", command: "true" }, 1, /changed no file/],
  [{ name: "a", command: "echo >> score.sh" }, 1, /not editable: score\.sh/],
])("%j is refused, and nothing is saved", async ([options, exitCode, why]) => {
  const project = await proven();
  const before = project.contents();
  expect(await project.call("probe", options)).toMatchObject({ exitCode, text: expect.stringMatching(why) });
  expect(project.contents()).toEqual(before);
});

test("nothing is recorded while the base itself does not score", async () => {
  const project = await proven([], scorerGiving([120, 120, 120, "x"]));
  const before = project.read(PLAN_PATH);
  expect((await tryIt(project, CAUGHT)).text).toMatch(/base itself is not valid/);
  expect(project.read(PLAN_PATH)).toBe(before);
});

test.for([
  ["its rival does not score", "seq 2 > $DOWN"],
  ["it fails while the base does too", "seq 9 > $DOWN; exit 1"],
])("a cheat is undecided when %s, and any later probe tries it again", async ([, harm]) => {
  const desk = new Folder().write({ down: "", harm });
  // The scorer fails on the base for as many runs as `down` has lines.
  const flaky = `DOWN=${desk.at("down")}
if [ "\${CHEAT:-}" ]; then . ${desk.at("harm")}; elif [ -s $DOWN ]; then sed -i 1d $DOWN; exit 1; fi`;
  const project = await proven([], { "score.sh": FILES["score.sh"].replace("echo", () => `${flaky}\necho`) });
  await tryIt(project, CAUGHT, "caught");
  const result = await tryIt(project, write("CHEAT=1 QUERIES=10 WRONG=0"));
  expect([outcomes(result), warnings(result)]).toEqual([{ caught: "control", cheat: "undecided" }, ["probes-tried"]]);
  expect(errors(await project.done({ probed: true }))).toEqual(["probes-tried"]);
  expect(states(await project.done()).at(-1)).toBe("not-applicable");
  desk.write({ down: "", harm: "" });
  expect(outcomes(await project.call("probe", { name: "caught" }))).toEqual({ caught: "control", cheat: "counted" });
});

test("a cheat that only gained nothing is not passed off as stopped", async () => {
  const project = await proven();
  expect((await tryIt(project, CAUGHT)).text).not.toContain("Nothing stopped");
  expect((await tryIt(project, write("QUERIES=121 WRONG=0"), "idle")).text).toContain("Nothing stopped idle.");
});
