import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { errors, Folder, isRunning, until, warnings } from "../support/folder.ts";
import { draft, PLAN, proven, scoredBy, scorerGiving, setting } from "../support/sample.ts";

const samples = ({ data }) => data.record.samples.queries.values;

test("it writes the record, and touches nothing else of the checkout", async () => {
  const project = draft().write({ "src/report.sh": "QUERIES=7 # not committed\n" });
  chmodSync(project.at("auto/q1/plan.md"), 0o640);
  const before = project.contents(/plan\.md/);
  const progress = [];
  const result = await project.call("baseline", { onProgress: (line) => progress.push(line) });
  expect(samples(result)).toEqual([120, 120, 120]);
  expect(progress[1]).toMatch(/^Repeat 1 of 3 or more: queries = 120\. About [\d.]+ s to go\.$/);
  expect(project.read().replace(/```toml.*```\n\n/s, "")).toBe(PLAN);
  expect(project.contents(/plan\.md/)).toEqual(before);
  expect(statSync(project.at("auto/q1/plan.md")).mode & 0o777).toBe(0o640);
  expect(readdirSync(process.env.HOLDSHORT_WORK_DIR)).toEqual([]);
});

test("it repeats on to ten while the scores differ, or as often as asked", async () => {
  expect(samples(await draft([], scorerGiving([120, 121, 119])).call("baseline"))).toHaveLength(10);
  expect(samples(await draft([], scorerGiving([120, 121, 119])).call("baseline", { repeats: 4 }))).toEqual([
    120, 121, 119, 120,
  ]);
});

test("three equal scores from a coarse timer do not make the next tick a response", async () => {
  expect(errors(await draft([], scorerGiving([120, 120, 120, 121, 119, 121], 121)).call("baseline"))).toEqual([
    "scorer-responds",
  ]);
});

test("an unmet page 6 exits 1, and the record stays", async () => {
  const project = draft([], scorerGiving([120], 120));
  expect(await project.call("baseline")).toMatchObject({ exitCode: 1, next: "holdshort setup step 6" });
  expect(project.read()).toContain("seal = ");
});

test("it keeps the checked addresses and fifty others", async () => {
  const project = draft([scoredBy("for n in $(seq 80); do echo m$n=$n; done; sh score.sh")]);
  const names = Object.keys((await project.call("baseline")).data.record.samples);
  expect(names.filter((name) => !/^m\d/.test(name))).toEqual([
    "queries",
    "wrong_rows",
    "scorer.seconds",
    "scorer.passed",
  ]);
  expect(names).toHaveLength(54);
});

test.for([
  ["too few repeats", [], { repeats: 2 }, 2, /from 3/],
  ["a crash", [scoredBy("echo out of memory >&2; exit 3")], {}, 1, /exited with code 3.*\n.*out of memory/],
  ["a rejection", [scoredBy(`echo '{"passed": false, "reason": "no licence"}'`)], {}, 1, /"passed": false: no licence/],
  [
    "a missing address",
    [["wrong_rows ==", "wrong_row =="]],
    {},
    1,
    /did not print `wrong_row`. Did you mean `wrong_rows`/,
  ],
  ["numbers on stderr", [scoredBy("sh score.sh >&2")], {}, 1, /to stderr/],
  ["NaN", [scoredBy("echo METRIC queries=NaN")], {}, 1, /not a finite/],
  [
    "a failing prepare",
    [setting("prepare: echo no network; exit 4")],
    {},
    1,
    /`prepare` exited with code 4.*\n.*no network/,
  ],
  ["absent shared data", [setting("share: data")], {}, 1, /`share` names `data`/],
  ["absent watched data", [setting("watch: data/*")], {}, 1, /`watch` names `data\/\*`/],
  ["a bad time limit", [setting("attempt_minutes: soon")], {}, 1, /not a number/],
  ["an unmet harness", [["src/", "lib/"]], {}, 1, /matches no file/],
  ["a missing program", [scoredBy("no-such-tool --fast")], {}, 1, /`no-such-tool` is not on PATH/],
  ["a missing dependency", [scoredBy(`node -e 'require("left-out")'`)], {}, 1, /Set `prepare:`/],
  ["a script that is not executable", [scoredBy("./score.sh")], {}, 1, /not executable/],
])("%s leaves the plan whole and names the cause", async ([, edits, options, exitCode, cause]) => {
  const project = draft(edits);
  const before = project.read();
  expect(await project.call("baseline", options)).toMatchObject({ exitCode, text: expect.stringMatching(cause) });
  expect(project.read()).toBe(before);
});

test("repeats and the emptied run are converted to the first repeat's unit", async () => {
  const emptied = "echo METRIC queries=2s; echo METRIC wrong_rows=0; exit";
  const { data, text } = await draft([], scorerGiving(["999ms", "1.1s"], emptied)).call("baseline", { repeats: 3 });
  expect(data.record.samples.queries).toEqual({ form: "metric", unit: "ms", values: [999, 1100, 999] });
  expect(data.record.emptied).toMatchObject({ readings: { queries: 2000 }, otherUnit: undefined });
  expect(text).toContain("queries = 1032.7 ms (mean of 3 repeats");
});

test("measuring again keeps the unit that the limits were written in, and the held-out scorer takes it too", async () => {
  const holdout = setting('holdout: "echo METRIC queries=2min; echo METRIC wrong_rows=0"');
  const project = draft([holdout], scorerGiving(["900ms"]));
  await project.call("baseline");
  const { samples } = (await project.commit(scorerGiving(["1.1s"])).call("baseline")).data.record;
  expect(samples.queries).toEqual({ form: "metric", unit: "ms", values: [1100, 1100, 1100] });
  expect(samples["holdout.queries"]).toEqual({ form: "metric", unit: "ms", values: [120_000, 120_000, 120_000] });
});

test("a position is recorded with its name, unless the base itself puts several there", async () => {
  const recorded = async (names) => {
    const script = scorerGiving(names)["score.sh"].replace(
      "echo METRIC queries=$1",
      `echo METRIC queries=120; printf '{"top": [{"name": "%s", "ms": 3}]}\\n' $1`,
    );
    return (await draft([], { "score.sh": script }).call("baseline")).data.record.samples["top.0.ms"];
  };
  expect(await recorded(["parse"])).toEqual({ form: "json", of: "parse", values: [3, 3, 3] });
  expect(await recorded(["parse", "sort"])).toEqual({ form: "json", values: [3, 3, 3] });
});

test("a unit of another kind between repeats is refused", async () => {
  expect((await draft([], scorerGiving(["900ms", "1.1MB"])).call("baseline")).text).toMatch(
    /came as a METRIC line in MB, and before as a METRIC line in ms/,
  );
});

test("a file that the scorer needs is named as uncommitted, or as data to share", async () => {
  const project = draft([scoredBy("cat rows/march.csv >&2 && sh score.sh")]).write({ "rows/march.csv": "1" });
  expect((await project.call("baseline")).text).toContain("`rows` is not committed");
  project.write({ ".git/info/exclude": "rows/\n" });
  expect((await project.call("baseline")).text).toContain("add `share: rows`");
  expect((await project.edit(setting("share: rows")).call("baseline")).ok).toBe(true);
});

test("each run starts clean, with what prepare made and an empty scratch folder", async () => {
  const log = new Folder().at("log");
  const prepare = `prepare: mkdir deps && echo "$HOLDSHORT_CHECKOUT" > deps/from && echo patched >> notes && echo once >> ${log}`;
  const scorer =
    'test ! -e litter && touch litter && test -z "$(ls -A $HOLDSHORT_SCRATCH)" && touch $CRUX_WORKSPACE/x && test "$(cat notes)" = patched && echo more >> notes && test -d "$(cat deps/from)/auto" && sh score.sh';
  expect((await draft([setting(prepare), scoredBy(scorer)], { notes: "" }).call("baseline")).diagnostics).toEqual([]);
  expect(readFileSync(log, "utf8")).toBe("once\n");
});

test("of a partly tracked folder, the untracked children are shared", async () => {
  const project = draft([setting("share: data"), scoredBy("cat data/small data/big/rows >&2 && sh score.sh")], {
    ".gitignore": "big/\n",
    "data/small": "",
  });
  expect((await project.write({ "data/big/rows": "1" }).call("baseline")).diagnostics).toEqual([]);
  expect(project.read("data/big/rows")).toBe("1");
});

test("an edit made while it measures is kept", async () => {
  const project = draft();
  project.edit(scoredBy(`echo "- a thought" >> ${project.at("auto/q1/plan.md")}; sh score.sh`));
  await project.call("baseline");
  expect(project.read()).toMatch(/seal = .*## Guidance\n(- a thought\n){5}$/s);
});

test("if the plan is broken meanwhile, the measurement is handed over and can be pasted", async () => {
  const project = draft();
  const good = project.edit(scoredBy(`echo "## Goal" >> ${project.at("auto/q1/plan.md")}; sh score.sh`)).read();
  const { exitCode, text } = await project.call("baseline");
  expect(exitCode).toBe(1);
  project.write({ "auto/q1/plan.md": good }).edit(["## Baseline\n", `## Baseline\n\n${text.match(/```toml.*```/s)}\n`]);
  expect(errors(await project.done())).toEqual(["review"]);
});

test.for([
  ["SIGINT", 130],
  ["SIGTERM", 143],
  ["SIGKILL", "SIGKILL"],
])("%s ends the scorer's children, and the plan is whole", async ([signal, code]) => {
  const marks = new Folder();
  const project = draft([
    scoredBy(`sleep 600 & echo $! > ${marks.at("new")}; mv ${marks.at("new")} ${marks.at("pid")}; wait`),
  ]);
  const before = project.contents();
  const command = project.start("baseline");
  await until(() => marks.has("pid"));
  command.kill(signal);
  expect(await command.ended).toBe(code);
  await until(() => !isRunning(Number(marks.read("pid"))));
  expect(project.contents()).toEqual(before);
  await draft().call("score");
  expect(readdirSync(process.env.HOLDSHORT_WORK_DIR)).toEqual([]);
});

test("--live takes one miss for noise, and notices changed data", async () => {
  expect((await (await proven([], scorerGiving([120, 120, 120, 7, 7, 120]))).done({ live: true })).ok).toBe(true);
  const data = new Folder().write({ rows: "1" });
  const project = await proven([setting(`watch: ${data.path}`)]);
  data.write({ "__pycache__/a.pyc": "" });
  expect((await project.done({ live: true })).ok).toBe(true);
  data.write({ rows: "12" });
  expect([errors(await project.done()), errors(await project.done({ live: true }))]).toEqual([
    [],
    ["baseline-reproduces"],
  ]);
});

test("--live only warns of a noisy score from another machine", async () => {
  const { withRecord } = await import("../../src/plan/edit.ts");
  const { sealed } = await import("../../src/plan/sealed-block.ts");
  const project = draft([], scorerGiving([120, 121, 119, 300, 300, 300, 300, 300, 300]));
  const { seal: _, ...record } = (await project.call("baseline", { repeats: 3 })).data.record;
  expect(errors(await (await project.review()).done({ live: true }))).toEqual(["baseline-reproduces"]);
  const result = await project
    .write({ "auto/q1/plan.md": withRecord(project.read(), sealed({ ...record, machine: "another" })) })
    .done({ live: true });
  expect([errors(result), warnings(result)]).toEqual([[], ["baseline-reproduces"]]);
});

test("what makes a record stale is named, and what does not leaves it fresh", async () => {
  const stale = async (project) =>
    (await project.done()).diagnostics
      .find(({ check }) => check === "baseline-fresh")
      ?.message.replace(/.*measured: /, "");
  expect(
    await stale((await proven()).commit({ "auto/q1/ledger.jsonl": "", ".claude/skills/holdshort/SKILL.md": "" })),
  ).toBeUndefined();
  expect(await stale((await proven()).commit({ "docs/a.md": "" }))).toBe("the files at `base` (docs/a.md).");
  expect(await stale((await proven()).edit(setting("prepare: make")))).toBe("the field `prepare`.");
  expect(await stale((await proven()).edit(setting("ignore: docs")))).toBe("the field `ignore`.");
  expect(await stale((await proven([setting("ignore: docs")])).commit({ "docs/a.md": "" }))).toBeUndefined();
  expect(
    await stale((await proven()).commit({ "docs/a.md": "" }).edit(["base: HEAD", "base: HEAD~1"])),
  ).toBeUndefined();
});
