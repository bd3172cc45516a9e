// Runs only under scripts/with-slurm.sh, so that it never sends a job to anyone's real cluster.
import { execFileSync, spawn } from "node:child_process";
import { describe, expect, test } from "vitest";
import { Folder, isRunning, until } from "../support/folder.ts";
import { draft, scoredBy, setting } from "../support/sample.ts";
import { scoring, search, signed, statuses } from "./support.mjs";

const SRUN = setting("launcher: srun --ntasks=1");
const jobs = (...flags) => execFileSync("squeue", ["--noheader", ...flags], { encoding: "utf8" }).trim();

describe.runIf(process.env.TEST_SLURM)("on Slurm", () => {
  test("a parallel search scores in jobs, and a job's exit code counts", async () => {
    const project = await signed(
      [scoring(90), "echo exit 3 > src/report.sh"],
      [SRUN, setting("parallel: 2"), scoredBy('test "$SLURM_JOB_ID" && sh score.sh')],
    );
    const result = await search(project, 2);
    expect([statuses(result), result.data.attempts[1].reason]).toEqual([
      ["improved", "rejected"],
      expect.stringContaining("code 3"),
    ]);
  });

  test("time in the queue counts toward neither the limit nor scorer.seconds", async () => {
    const marks = new Folder();
    spawn(
      "srun",
      ["--exclusive", "sh", "-c", `touch ${marks.at("holding")}; until [ -e ${marks.at("go")} ]; do sleep 0.1; done`],
      { stdio: "ignore" },
    );
    await until(() => marks.has("holding"));
    const scored = draft([SRUN, setting("attempt_minutes: 0.05")]).call("score");
    await until(() => jobs("--states=PENDING") !== "");
    // It stays queued for longer than its whole limit of 3 s.
    await new Promise((resolve) => setTimeout(resolve, 4000));
    marks.write({ go: "" });
    const { ok, data } = await scored;
    expect([ok, data.readings["scorer.seconds"] < 3]).toEqual([true, true]);
  });

  test("the time limit cancels the job", async () => {
    const marks = new Folder();
    const result = await draft([
      SRUN,
      setting("attempt_minutes: 0.02"),
      scoredBy(`echo $$ > ${marks.at("pid")}; exec sleep 600`),
    ]).call("score");
    expect(result.text).toContain("ran past its time limit");
    await until(() => jobs() === "" && !isRunning(Number(marks.read("pid"))));
  });
});
