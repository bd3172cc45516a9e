// Why a run ends, and what it waits out instead.
import { describe, expect, test } from "vitest";
import { errors, Folder } from "../support/folder.ts";
import { FILES, scoredBy, setting } from "../support/sample.ts";
import { scoring, search, signed, statuses, TOUCH } from "./support.mjs";

const BETTER = scoring(90);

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
