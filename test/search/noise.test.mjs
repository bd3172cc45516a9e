import { expect, test } from "vitest";
import { simulate } from "../../bench/simulate.mjs";
import * as decide from "../../src/search/decide.ts";
import { historyOf } from "../../src/search/history.ts";
import { pickParent } from "../../src/search/parent.ts";
import { Folder } from "../support/folder.mjs";
import { scoring, search, signed, statuses } from "./support.mjs";

const share = async (gain) => {
  const results = [];
  for (let seed = 1; seed <= 100; seed++)
    results.push(await simulate({ ...decide, historyOf, pickParent }, { seed, gain }));
  return results.filter(({ reported }) => reported).length;
};

test("of 100 seeded searches, at most 2 report pure noise and at least 90 find a gain of four deviations", async () => {
  expect(await share(0)).toBeLessThanOrEqual(2);
  expect(await share(4)).toBeGreaterThanOrEqual(90);
});

/** The program's own score, plus -1, 0 or 1 in turn, less 90 for as long as the file `luck` has lines. */
function noisy(marks) {
  const [calls, luck] = [marks.at("calls"), marks.at("luck")];
  return {
    "score.sh": `set -eu; . ./src/report.sh; : $QUERIES; echo >> ${calls}
if [ "\${LUCKY:-}" ] && [ -s ${luck} ]; then sed -i 1d ${luck}; QUERIES=$((QUERIES - 90)); fi
echo queries=$((QUERIES + $(wc -l < ${calls}) % 3 - 1)); echo wrong_rows=0`,
  };
}

test("one lucky score is no gain, and a true gain is confirmed twice", async () => {
  const project = await signed(
    ["echo LUCKY=1 >> src/report.sh", scoring(30)],
    [],
    noisy(new Folder().write({ luck: "\n" })),
  );
  const result = await search(project, 3);
  expect([statuses(result), result.data.stop]).toEqual([["no-gain", "improved"], "bar-reached"]);
  expect(result.data.attempts[0].score).toBeGreaterThan(118);
  expect((await project.call("report")).text).toMatch(/3 fresh pairs.*5 fresh pairs/);
});

test("luck that lasts through the first confirmation is caught by the final one", async () => {
  const result = await search(
    await signed(["echo LUCKY=1 >> src/report.sh"], [], noisy(new Folder().write({ luck: "\n".repeat(4) }))),
    1,
  );
  expect(result.data).toMatchObject({ attempts: [{ status: "improved" }], best: null, stop: "attempts" });
});
