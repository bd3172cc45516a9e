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
});

test("a usage limit is waited out, and is no failure", async () => {
  const limited = `[ -e $DESK/waited ] || { touch $DESK/waited score.sh.half; echo 'Usage limit reached. Try again in 0.1s' >&2; exit 1; }; ${BETTER}`;
  const project = await signed([limited]);
  expect([statuses(await search(project, 1)), project.desk.read("calls")]).toEqual([["improved"], "0\n1\n1\n"]);
  const never = await signed(["echo 'rate limit exceeded' >&2; exit 1"], [setting("budget_hours: 0.0003")]);
  expect((await search(never)).data).toMatchObject({ stop: "budget", attempts: [] });
});
