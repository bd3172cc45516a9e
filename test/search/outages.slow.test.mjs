// What breaks in the night through no fault of an attempt, and what only looks like that.
import { rmSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { launcherRunner } from "../../src/exec/launcher-runner.ts";
import { plainRunner } from "../../src/exec/plain-runner.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { skipWaits, suspendFor } from "../support/fast-time.ts";
import { errors, Folder, until } from "../support/folder.ts";
import { FILES, setting } from "../support/sample.ts";
import { LEDGER, scoring, search, signed, statuses, TOUCH } from "./support.mjs";

const BETTER = scoring(90);

/** Something that the plan's commands need. A worker's move takes it away. */
function device() {
  const folder = new Folder();
  const gone = folder.at("gone");
  return {
    needed: `[ ! -e ${gone} ] || { echo 'no device' >&2; exit 1; }`,
    unplug: `touch ${gone}`,
    plugIn: () => rmSync(gone),
  };
}

describe("a provider", () => {
  test("that has signed the worker out stops the run at once, and the best is still confirmed", async () => {
    const project = await signed([BETTER, "echo 'Not logged in · Please run /login' >&2; exit 1"]);
    const result = await search(project, 9);
    expect([result.exitCode, errors(result), statuses(result), project.desk.read("calls")]).toEqual([
      1,
      ["signed-out"],
      ["improved"],
      "0\n1\n2\n",
    ]);
    expect(result.text).toMatch(/The gain is confirmed/);
    expect((await project.call("status")).text).toMatch(/Stopped \(signed-out\).*Not logged in/);
  });
});

describe("a scorer that dies", () => {
  const HELD_OUT = 'set -eu\n. ./src/report.sh\necho "METRIC queries=$QUERIES"\necho METRIC wrong_rows=0\n';

  test.for([
    ["the scorer", [], (needed) => ({ "score.sh": `${needed}\n${FILES["score.sh"]}` }), /no device/],
    ["the test", [setting("test: sh test.sh")], (needed) => ({ "test.sh": needed }), /The test .*no device/],
    [
      "the holdout",
      [setting("holdout: sh held-out.sh")],
      (needed) => ({ "held-out.sh": `${needed}\n${HELD_OUT}` }),
      /`holdout` command gave no valid score\.$/,
    ],
  ])("is waited for, and the attempt is judged afterwards: %s", async ([name, edits, files, told]) => {
    const { needed, unplug, plugIn } = device();
    const waits = skipWaits((count) => count === 3 && plugIn());
    const project = await signed([`${unplug}; ${BETTER}`], edits, files(needed));
    const said = [];
    const result = await search(project, 1, { onProgress: (line) => said.push(line) });
    expect([statuses(result), waits, project.desk.read("calls")]).toEqual([["improved"], [5, 15, 45], "0\n1\n"]);
    expect(said.find((line) => line.startsWith("Waiting"))).toMatch(told);
    expect(said.join().includes("no device")).toBe(name !== "the holdout");
  });

  test("for good stops the run; the next one judges and confirms what was waiting, with no budget", async () => {
    skipWaits();
    const { needed, unplug, plugIn } = device();
    const files = { "score.sh": `${needed}\n${FILES["score.sh"]}` };
    const project = await signed([BETTER, `${unplug}; ${scoring(80)}`], [setting("budget_hours: 0.2")], files);
    const down = await search(project);
    expect([down.exitCode, errors(down), statuses(down)]).toEqual([1, ["scorer-down"], ["improved"]]);
    expect(down.text).toMatch(/Attempt 2 has made its change/);

    plugIn();
    const resumed = await search(project);
    expect([resumed.data.stop, resumed.data.best]).toEqual(["budget", { attempt: 2, score: 80 }]);
    expect([resumed.text, project.desk.read("calls")]).toEqual([
      expect.stringContaining("The gain is confirmed"),
      "0\n1\n2\n",
    ]);
  });

  test("on the attempts alone is their fault, whatever they print, and is not waited for", async () => {
    const waits = skipWaits();
    const broken = (words) => `echo 'echo ${words}; exit 1' > src/report.sh`;
    const moves = ["FAIL test_last_row", "No space left on device", "no device"].map(broken);
    const { attempts } = (await search(await signed(moves), 3)).data;
    expect([attempts.map(({ status, reason }) => `${status}: ${reason}`), waits]).toEqual([
      [
        "rejected: The scorer exited with code 1 (FAIL test_last_row).",
        "rejected: The scorer exited with code 1 (No space left on device).",
        "rejected: The scorer exited with code 1 (no device).",
      ],
      [],
    ]);
  });
});

test("a change that was being scored when the run was ended needs no second worker", async () => {
  const marks = new Folder();
  const hangs = `[ -e ${marks.at("scoring")} ] || { touch ${marks.at("scoring")}; sleep 600; }`;
  const project = await signed([`${BETTER}; echo '${hangs}' >> src/report.sh`]);
  const halt = new AbortController();
  const running = search(project, 1, { signal: halt.signal });
  await until(() => marks.has("scoring"));
  halt.abort();
  await running;
  expect([statuses(await search(project, 1)), project.desk.read("calls")]).toEqual([["improved"], "0\n1\n"]);
});

test("a change that tampers with the data as it is scored is not scored again", async () => {
  const move = `[ -e $DESK/once ] && { ${BETTER}; exit; }; touch $DESK/once; echo 'touch data/cache' >> src/report.sh`;
  const project = await signed([move], [setting("share: data")], { ".gitignore": "data/\n", "data/rows": "" });
  expect((await search(project, 1)).data.stop).toBe("tampered");
  rmSync(project.at("data/cache"));
  expect(statuses(await search(project, 1))).toEqual(["improved"]);
});

describe("a launcher", () => {
  /** A plan whose launcher first runs `hook`, if a worker has armed it. */
  async function launched(hook, move, ...edits) {
    const cluster = new Folder();
    const armed = cluster.at("armed");
    cluster.write({ "launch.sh": `if [ -e ${armed} ]; then ARMED=${armed}; ${hook}; fi\nexec "$@"\n` });
    return signed([`touch ${armed}; ${move}`], [setting(`launcher: sh ${cluster.at("launch.sh")}`), ...edits]);
  }

  test("whose job is pre-empted sends it again", async () => {
    const preempt = `rm $ARMED; "$@" 2>&1 >/dev/null | grep start >&2; echo 'JOB CANCELLED DUE TO PREEMPTION' >&2; exit 143`;
    expect(statuses(await search(await launched(preempt, BETTER), 1))).toEqual(["improved"]);
  });

  test("whose job is never started stops the run at the budget's end, and blames no attempt", async () => {
    const project = await launched("sleep 600", BETTER, setting("budget_hours: 0.002\nattempt_minutes: 0.1"));
    const result = await search(project, 1);
    expect([errors(result), statuses(result), result.text]).toEqual([
      ["scorer-down"],
      [],
      expect.stringContaining("still queued"),
    ]);
  });

  test("tells a job that was cut off from a command that failed", async () => {
    const run = (command) => launcherRunner("env", plainRunner).run(command, { cwd: ".", seconds: 100 });
    expect([(await run("kill -9 $PPID")).cutOff, (await run("kill -9 $$")).cutOff]).toEqual([true, false]);
  });
});

describe("a full disk", () => {
  test("under the owner's repository is waited out, and the worker's change is kept", async () => {
    const project = await signed([BETTER]);
    const { git } = Workspace.prototype;
    const spy = vi.spyOn(Workspace.prototype, "git").mockImplementation(function (args, options) {
      if (options?.env?.GIT_OBJECT_DIRECTORY) throw new Error("No space left on device");
      return git.call(this, args, options);
    });
    onTestFinished(() => spy.mockRestore());
    skipWaits((count) => count === 2 && spy.mockRestore());
    expect([statuses(await search(project, 1)), project.desk.read("calls")]).toEqual([["improved"], "0\n1\n"]);
  });
});

test("a suspension spends no budget, and the scoring that it fell in is made again", async () => {
  const marks = new Folder();
  const [asleep, woken] = [marks.at("asleep"), marks.at("woken")];
  const dozes = `[ -e ${asleep} ] || { touch ${asleep}; until [ -e ${woken} ]; do sleep 0.02; done; exit 1; }`;
  const project = await signed([`${BETTER}; echo '${dozes}' >> src/report.sh`, TOUCH]);
  const running = search(project, 2);
  await until(() => marks.has("asleep"));
  suspendFor(10 * 3600);
  marks.write({ woken: "" });
  expect(statuses(await running)).toEqual(["improved", "no-gain"]);
  expect(project.read(LEDGER)).toContain('"stop":"attempts"');
});
