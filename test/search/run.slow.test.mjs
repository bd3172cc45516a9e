import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { errors, Folder, warnings } from "../support/folder.ts";
import { proven, scoredBy, scorerGiving, setting } from "../support/sample.ts";
import { LEDGER, scoring, search, signed, statuses, TOUCH } from "./support.mjs";

const BETTER = scoring(90);

test("it climbs to the bar, and writes only its ledger, objects and refs", async () => {
  const project = (await signed([scoring(90), scoring(100), scoring(40)])).write({
    "src/report.sh": "work in progress",
    "notes.txt": "mine",
  });
  const mine = () => project.contents(/ledger|^\.git\/(objects|refs\/holdshort)/);
  const before = mine();
  const result = await search(project, 9);
  expect(result).toMatchObject({
    exitCode: 0,
    data: { baseline: 120, best: { attempt: 3, score: 40 }, stop: "bar-reached" },
  });
  expect(result.data.attempts.map(({ n, parent, status, score }) => [n, parent, status, score])).toEqual([
    [1, 0, "improved", 90],
    [2, 1, "no-gain", 100],
    [3, 1, "improved", 40],
  ]);
  expect((await project.call("status")).data).toEqual(result.data);
  expect([mine(), readdirSync(process.env.HOLDSHORT_WORK_DIR)]).toEqual([before, []]);

  project.git("gc", "-q", "--prune=now");
  expect((await project.call("promote", { attempt: 3 })).data.branch).toBe("holdshort/q1-3");
  expect(project.git("log", "--format=%s", "holdshort/q1-3")).toBe("Attempt 3\nAttempt 1\nChange");
  expect(project.git("fsck", "--no-dangling")).toBe("");
  expect([
    (await project.call("promote", { attempt: 1, branch: "main" })).exitCode,
    (await project.call("promote", { attempt: 9 })).exitCode,
  ]).toEqual([2, 2]);
  expect([project.git("branch", "--show-current"), project.read("src/report.sh")]).toEqual([
    "main",
    "work in progress",
  ]);
});

describe("it does not start", () => {
  test("unsigned, and then runs nothing", async () => {
    const marks = new Folder();
    const project = await proven([scoredBy(`echo >> ${marks.at("ran")}; sh score.sh`)]);
    const before = marks.read("ran");
    for (const name of ["run", "rehearse"])
      expect(errors(await project.call(name, { yes: true }))).toEqual(["approval"]);
    expect(marks.read("ran")).toBe(before);
  });

  test("closed, or when the baseline does not reproduce", async () => {
    expect(errors(await search((await signed()).edit(setting("closed: true")), 1, { plan: "auto/q1" }))).toEqual([
      "approval",
    ]);
    expect(errors(await search(await signed([], [], scorerGiving([120, 120, 120, 7, 7, 7]))))).toEqual([
      "baseline-reproduces",
    ]);
  });

  test("without a go, though it previews", async () => {
    const project = await signed();
    const { status, stderr } = project.run("run", "--attempts", "50");
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(
        /24 \(if each takes its full 20 min\) to 50.*8 hours.*sh score\.sh.*export DESK.*your rights.*--yes/s,
      ),
    ]);
    expect((await project.call("run", { confirm: async () => false })).exitCode).toBe(1);
    expect([project.has(LEDGER), project.desk.has("calls")]).toEqual([false, false]);
  });

  test.for([
    ["exit 3", /exited with code 3/],
    ["touch elsewhere", /without changing an editable/],
  ])("when the rehearsal does %j", async ([move, cause]) => {
    const project = await signed();
    expect((await project.call("rehearse")).data.edited).toEqual(["src/report.sh"]);
    project.desk.write({ "0.sh": move });
    expect([await search(project), project.has(LEDGER)]).toMatchObject([
      { exitCode: 1, text: expect.stringMatching(cause) },
      false,
    ]);
  });
});

test("a ledger that is taken away during the run is written again, whole", async () => {
  const project = await signed([BETTER, TOUCH]);
  project.desk.write({ "2.sh": `rm ${project.at(LEDGER)}; ${TOUCH}` });
  const { data } = await search(project, 2);
  expect([(await project.call("status")).data, data.attempts.length]).toEqual([data, 2]);
});

test("five valid attempts that score as the base did are warned of", async () => {
  const project = await signed();
  expect([warnings(await search(project, 4)), warnings(await search(project, 5))]).toEqual([[], ["ledger"]]);
});

test("a brief has what a worker needs, all guidance too, and at most 8,000 characters more", async () => {
  const long = "very ".repeat(400);
  const project = await signed(
    [`${BETTER}; echo 'TRIED: one join'`, scoring(1, 3), ...Array(9).fill(`${TOUCH}; echo "TRIED: ${long}"`)],
    [["at most 40", `${long} at most 40`]],
  );
  await search(project, 2);
  for (const text of [...Array(9).fill(long), "Mind the index."]) await project.call("guide", { text });
  await search(project, 11);
  const brief = project.desk.read("brief-3");
  for (const part of [
    "A rewritten report",
    "lower queries to 40",
    "scores 90",
    "wrong_rows == 0 (control)",
    "only: src",
    "invalid. The control `wrong_rows == 0` broke (3)",
    "Tried: one join",
    "Mind the index.",
    "8.0 h left",
  ]) {
    expect(brief).toContain(part);
  }
  const lines = project.desk.read("brief-11").split("\n");
  const isGuidance = (line) => line.includes("] Owner: ");
  expect(lines.filter(isGuidance)).toHaveLength(10);
  expect(lines.filter((line) => !isGuidance(line)).join("\n").length).toBeLessThanOrEqual(8000);
});

test("parallel attempts overlap, and a noisy local scorer never does", async () => {
  const marks = new Folder();
  const meet =
    "touch $DESK/at-$HOLDSHORT_ATTEMPT; until [ -e $DESK/at-1 ] && [ -e $DESK/at-2 ] && [ -e $DESK/at-3 ]; do sleep 0.02; done";
  const alone = scoredBy(`mkdir ${marks.at("busy")} || exit 9; sleep 0.05; rmdir ${marks.at("busy")}; sh score.sh`);
  const project = await signed(
    Array(3).fill(`${meet}; ${TOUCH}`),
    [setting("parallel: 3"), alone],
    scorerGiving([120, 121, 119]),
  );
  const result = await search(project, 5);
  expect([result.data.attempts.map(({ n }) => n), statuses(result)]).toEqual([
    [1, 2, 3, 4, 5],
    Array(5).fill("no-gain"),
  ]);
});

test("a launcher prefixes the scorer, is an input, and its queue is not the scorer's time", async () => {
  const project = await proven([setting("launcher: env LAUNCHED=1"), scoredBy('test "$LAUNCHED" && sh score.sh')]);
  expect(errors(await project.done({ live: true }))).toEqual([]);
  project.edit(["launcher: env", "attempt_minutes: 0.03\nlauncher: sleep 2.5; env"]);
  expect(errors(await project.done())).toEqual(["baseline-fresh"]);
  expect((await project.call("score")).data.readings).toMatchObject({ queries: 120, "scorer.passed": 1 });
  expect((await project.edit(["sleep 2.5; env", "false"]).call("score")).text).toContain(
    "never started: its launcher exited with code 1",
  );
});
