import { expect, test } from "vitest";
import { Folder, isRunning, until } from "../support/folder.ts";
import { draft, repository, scoredBy, setting } from "../support/sample.ts";

const score = (command, ...edits) => draft([scoredBy(command), ...edits]).call("score");

test("it needs only the harness, and writes nothing", async () => {
  const project = repository();
  await project.call("begin");
  const before = project.edit(["<<scorer>>", "sh score.sh; echo lost=nan"]).contents();
  expect((await project.call("score")).data).toEqual({
    readings: { queries: 120, wrong_rows: 0, "scorer.seconds": expect.any(Number), "scorer.passed": 1 },
    unreadable: { lost: "nan is not a finite number" },
  });
  expect(project.contents()).toEqual(before);
});

test("a scorer cannot speak for a built-in address", async () => {
  expect(await score("echo METRIC scorer.passed=1; exit 1")).toMatchObject({
    exitCode: 1,
    data: { readings: { "scorer.passed": 0 } },
  });
});

test("when nothing is read, it says why or how", async () => {
  expect((await score("echo all done")).text).toContain("&& cat result.json");
  expect((await score("echo loss: 1 >&2")).text).toContain("sent loss to stderr");
});

test("a scorer may write to /dev/stdout, and one that reads stdin does not wait", async () => {
  expect((await score("cat; echo a=1 > /dev/stdout; echo log > /dev/stderr")).data.readings).toMatchObject({
    a: 1,
    "scorer.passed": 1,
  });
});

test("a child that holds the pipe does not hang us, and does not survive", async () => {
  const { readings } = (await score("sleep 600 & echo child=$!")).data;
  expect(readings["scorer.passed"]).toBe(1);
  await until(() => !isRunning(readings.child));
});

test("the time limit ends a scorer that ignores SIGTERM, with its children", async () => {
  const marks = new Folder();
  const result = await score(
    `trap '' TERM; sleep 600 & echo $! > ${marks.at("pid")}; wait`,
    setting("attempt_minutes: 0.02"),
  );
  expect(result.text).toMatch(/ran past its time limit.*attempt_minutes/s);
  await until(() => !isRunning(Number(marks.read("pid"))));
});

test("of a flood, the end is read, and the cut is reported", async () => {
  const result = await score(
    "echo first=1; yes 'some line of a long log, without a number' | head -c 200000000; echo; echo last=2",
  );
  expect(Object.keys(result.data.readings)).toEqual(["last", "scorer.seconds", "scorer.passed"]);
  expect(result.text).toContain("only the last 8 MiB");
});
