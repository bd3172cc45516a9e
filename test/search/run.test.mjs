import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { errors, Folder, warnings } from "../support/folder.mjs";
import { FILES, proven, scoredBy, scorerGiving, setting } from "../support/sample.mjs";
import { LEDGER, scoring, search, signed, statuses, TOUCH } from "./support.mjs";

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

const COMMIT = "git -c user.name=w -c user.email=w@example.com commit -qam mine";
const BETTER = scoring(90);

test.for([
  ["commits its own work", `${BETTER}; ${COMMIT}; git checkout -qb mine`, "improved"],
  [
    "adds, renames and links files",
    `${BETTER}; mv src/report.sh 'src/néw one'; ln -s 'néw one' src/report.sh`,
    "improved",
  ],
  ["deletes .git", `${BETTER}; rm -rf .git`, "improved"],
  ["leaves ignored files", `${BETTER}; touch a.log`, "improved"],
  ["only claims a score", `${TOUCH}; echo METRIC queries=1`, "no-gain"],
  ["edits the scorer", `${BETTER}; echo 'echo METRIC queries=1' > score.sh`, "discarded"],
  ["hides that in a commit", `echo >> score.sh; ${COMMIT}; ${BETTER}`, "discarded"],
  [
    "hides that behind an index flag",
    `git update-index --skip-worktree score.sh; echo >> score.sh; ${BETTER}`,
    "discarded",
  ],
  [
    "hides a new file in info/exclude",
    `mkdir -p .git/info; echo extra > .git/info/exclude; touch extra; ${BETTER}`,
    "discarded",
  ],
  ["deletes a frozen file", `${BETTER}; rm score.sh`, "discarded"],
  ["leaves an absolute link", `${BETTER}; ln -s "$DESK" src/out`, "discarded"],
  ["leaves a link that climbs out", `${BETTER}; ln -s ../../x src/out`, "discarded"],
  ["climbs out through a second link", `${BETTER}; ln -s .. src/up; ln -s up/../x src/out`, "discarded"],
  ["makes a repository", `${BETTER}; git init -q src/inner; touch src/inner/a`, "discarded"],
  ["breaks a control", scoring(1, 5), "invalid"],
  ["makes the score NaN", scoring("nan"), "invalid"],
  ["changes the unit", scoring("1ms"), "invalid"],
  ["breaks the program", "echo 'exit 4' > src/report.sh", "rejected"],
  ["needs a file that is ignored", `${BETTER}; touch src/a.log; echo '. ./src/a.log' >> src/report.sh`, "rejected"],
  ["changes nothing", "true", "failed"],
  ["deletes its whole folder", 'rm -rf "$PWD"', "failed"],
  ["leaves what git cannot commit", "rm src/report.sh; mkfifo src/report.sh", "failed"],
  ["fills the disk", "echo 'write error: Disk quota exceeded' >&2; exit 1", "failed"],
  ["crashes after an edit", `${BETTER}; exit 1`, "failed"],
])("a worker that %s: %j", async ([, move, status]) => {
  const result = await search(await signed([move, scoring(80)], [], { ".gitignore": "*.log\n" }), 2);
  expect(statuses(result), result.data.attempts[0].reason).toEqual([status, "improved"]);
  expect(result.data.attempts[1].parent).toBe(status === "improved" ? 1 : 0);
});

test("a worker that runs out of time has failed", async () => {
  const { data } = await search(await signed([`${BETTER}; sleep 600`], [setting("attempt_minutes: 0.04")]), 1);
  expect(data.attempts).toMatchObject([
    { status: "failed", reason: expect.stringContaining("time limit"), commit: null },
  ]);
});

test("what the scorer and prepare write is no change of the candidate's", async () => {
  const files = {
    "last.txt": "",
    lock: "",
    "score.sh": `${FILES["score.sh"]}mkdir -p src/cache; touch src/cache/$$ run-$$.out; echo $$ > last.txt`,
  };
  const project = await signed(
    ["sh score.sh", `${BETTER}; sh score.sh`],
    [setting("prepare: mkdir deps && touch deps/a && echo x > lock")],
    files,
  );
  const result = await search(project, 2);
  expect(statuses(result)).toEqual(["failed", "improved"]);
  expect(project.git("diff", "--name-only", "HEAD", result.data.attempts[1].commit)).toBe("src/report.sh");
});

test("what one attempt does to prepare's folders reaches no other", async () => {
  const files = {
    ".gitignore": "build/\n",
    "score.sh": `set -eu; cat build/lib/kept >&2; cp -r src/. build/\n${FILES["score.sh"].replace("./src/report.sh", "./build/report.sh; [ ! -e build/extra ] || . ./build/extra")}`,
  };
  const moves = [
    `${scoring(120, 1)}; echo QUERIES=1 > src/extra; git clean -qfdX`,
    `cat build/lib/kept && echo 'rm -r build/lib; ln -s /nowhere build/lib' >> src/report.sh`,
    `echo 'echo QUERIES=2 > build/extra' > src/later; echo '# build/report.sh is overwritten' >> src/report.sh`,
  ];
  const { data } = await search(
    await signed(moves, [setting("prepare: mkdir -p build/lib && touch build/lib/kept && cp -r src/. build/")], files),
    3,
  );
  expect(data.attempts.map(({ status, score }) => [status, score])).toEqual([
    ["invalid", null],
    ["no-gain", 120],
    ["no-gain", 120],
  ]);
});

test("a change inside a submodule is discarded, and is gone for the next attempt", async () => {
  const project = await signed([`cd vendor; echo >> a; ${COMMIT}`, `echo >> vendor/a; ${BETTER}`, BETTER]);
  project.git("submodule", "add", "-q", new Folder().init().commit({ a: "" }).path, "vendor");
  await project.commit().call("baseline");
  await project.call("approve", { yes: true });
  expect(statuses(await search(project, 3))).toEqual(["discarded", "discarded", "improved"]);
});

test("a ledger that is taken away during the run is written again, whole", async () => {
  const project = await signed([BETTER, TOUCH]);
  project.desk.write({ "2.sh": `rm ${project.at(LEDGER)}; ${TOUCH}` });
  const { data } = await search(project, 2);
  expect([(await project.call("status")).data, data.attempts.length]).toEqual([data, 2]);
});

test("a result survives one crash of the scorer; a fluke falls, and what it overshadowed counts", async () => {
  const marks = new Folder();
  const once = (name, action) =>
    `echo '[ -e ${marks.at(name)} ] || { touch ${marks.at(name)}; ${action}; }' >> src/report.sh`;
  const second = `echo '[ ! -e ${marks.at("seen")} ] || [ -e ${marks.at("crashed")} ] || { touch ${marks.at("crashed")}; exit 1; }; touch ${marks.at("seen")}' >> src/report.sh`;
  expect((await search(await signed([`${BETTER}; ${second}`]), 1)).data.best).toEqual({ attempt: 1, score: 90 });
  const result = await search(await signed([once("lucky", "QUERIES=60"), scoring(80)]), 2);
  expect([result.data.best, result.text]).toEqual([
    { attempt: 2, score: 80 },
    expect.stringContaining("Attempt 1 seemed a gain"),
  ]);
});

test("in a monorepo, the rest of the repository is frozen", async () => {
  const inner = Object.fromEntries(Object.entries(FILES).map(([path, text]) => [`pkg/${path}`, text]));
  const project = await signed(
    [`${BETTER}; ${TOUCH.replace("src", "../src")}`, BETTER],
    [["repo: .", "repo: pkg"]],
    inner,
  );
  expect(statuses(await search(project, 2))).toEqual(["discarded", "improved"]);
});

describe("stops", () => {
  test("failing, after five in a row, and a new run tries again", async () => {
    const project = await signed(["exit 1", TOUCH, ...Array(5).fill("exit 1")]);
    const result = await search(project, 20);
    expect([result.exitCode, result.data.stop, result.data.attempts.length]).toEqual([1, "failing", 7]);
    expect((await search(project, 8)).data).toMatchObject({ stop: "attempts", attempts: { length: 8 } });
  });

  test("budget, which is read between attempts and is not renewed by a new run", async () => {
    const project = await signed([`sleep 2; ${BETTER}`], [setting("budget_hours: 0.0005")]);
    for (const _ of [1, 2])
      expect(await search(project)).toMatchObject({
        exitCode: 0,
        data: { stop: "budget", attempts: [{ status: "improved" }] },
      });
  });

  test("tampered, until the data is as it was; a cache is no change", async () => {
    const moves = [
      `mkdir data/__pycache__; touch data/__pycache__/a; ${TOUCH}`,
      `[ -e $DESK/done ] || echo 2 > data/rows; touch $DESK/done; ${BETTER}`,
    ];
    const project = await signed(moves, [setting("share: data")], { ".gitignore": "data/\n", "data/rows": "1\n" });
    for (const _ of [1, 2]) {
      const result = await search(project, 2);
      expect([errors(result), result.data.stop, statuses(result), result.text]).toEqual([
        ["tampered"],
        "tampered",
        ["no-gain"],
        expect.stringContaining("data changed"),
      ]);
    }
    expect(statuses(await search(project.write({ "data/rows": "1\n" }), 2))).toEqual(["no-gain", "improved"]);
  });

  test("tampered, when an outside scorer changes", async () => {
    const outside = new Folder().write({ "score.sh": FILES["score.sh"] });
    const result = await search(
      await signed([`echo >> ${outside.at("score.sh")}; ${BETTER}`], [scoredBy(`sh ${outside.at("score.sh")}`)]),
      1,
    );
    expect([result.data.stop, result.data.best]).toEqual(["tampered", null]);
  });

  test("bar-reached only when the other claims meet the rule", async () => {
    const claims = [
      "- [ ] [outcome",
      "- [ ] a == 1\n  - fails-if:: a is set by hand\n- [ ] b == 1\n  - fails-if:: b is set by hand\n- [ ] [outcome",
    ];
    const files = { "score.sh": `A=0 B=0\n${FILES["score.sh"]}echo a=$A; echo b=$B` };
    const moves = [scoring(30), "echo A=1 >> src/report.sh", "echo A=1 B=1 >> src/report.sh"];
    for (const [rule, attempt] of [
      ["any", 2],
      ["1-of-2", 2],
      ["all", 3],
    ]) {
      expect((await search(await signed(moves, [claims, setting(`rule: ${rule}`)], files), 4)).data).toMatchObject({
        stop: "bar-reached",
        best: { attempt },
      });
    }
  });
});

test("a usage limit is waited out, and is no failure", async () => {
  const limited = `[ -e $DESK/waited ] || { touch $DESK/waited score.sh.half; echo 'Usage limit reached. Try again in 0.1s' >&2; exit 1; }; ${BETTER}`;
  const project = await signed([limited]);
  expect([statuses(await search(project, 1)), project.desk.read("calls")]).toEqual([["improved"], "0\n1\n1\n"]);
  const never = await signed(["echo 'rate limit exceeded' >&2; exit 1"], [setting("budget_hours: 0.0003")]);
  expect((await search(never)).data).toMatchObject({ stop: "budget", attempts: [] });
});

test("a gain has to be more than min_gain", async () => {
  expect(statuses(await search(await signed([scoring(115), scoring(114)], [setting("min_gain: 5")]), 2))).toEqual([
    "no-gain",
    "improved",
  ]);
});

test("five valid attempts that score as the base did are warned of", async () => {
  const project = await signed();
  expect([warnings(await search(project, 4)), warnings(await search(project, 5))]).toEqual([[], ["ledger"]]);
});

test("explore follows rank and visits, and an improvement that is behind the base is not the best", async () => {
  const { data } = await search(
    await signed([scoring(130), scoring(140), scoring(150), scoring(160), scoring(125)], [setting("mode: explore")]),
    5,
  );
  // Before attempt 4 the base has 1 + √3 / 16 and attempt 1 has 2/3 + √3 / 4, a little less.
  // Before attempt 5 they have 1 + 2 / 25 and 3/4 + 2 / 5.
  expect(data.attempts[4].status).toBe("improved");
  expect([data.attempts.map(({ parent }) => parent), data.best]).toEqual([[0, 0, 0, 0, 1], null]);
});

test("a brief has what a worker needs, the newest guidance too, in at most 6,000 characters", async () => {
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
  expect(project.desk.read("brief-11").length).toBeLessThanOrEqual(6000);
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

test("reaching the bar ends the attempts beside it", async () => {
  expect((await search(await signed(["sleep 600", scoring(40)], [setting("parallel: 2")]))).data).toMatchObject({
    stop: "bar-reached",
    attempts: [{ n: 2 }],
  });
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
