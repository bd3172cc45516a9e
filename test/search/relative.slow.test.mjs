// Nights on plans whose limits are relative to the base.
import { expect, test } from "vitest";
import { Folder } from "../support/folder.ts";
import { barAt, draft } from "../support/sample.ts";
import { search, signed, statuses } from "./support.mjs";

const GUARD = ["wrong_rows == 0", "rss <= 1.05 * base"];
const using = (queries, rss) => `printf 'QUERIES=${queries}\\nRSS=${rss}\\n' > src/report.sh`;
const program = (rss) => ({
  "src/report.sh": "QUERIES=120\nRSS=1000\n",
  "score.sh": `set -eu\n. ./src/report.sh\necho "METRIC queries=$QUERIES"\necho "METRIC rss=$((${rss}))"\n`,
});

test("with an exact scorer, each limit holds to the last digit", async () => {
  const moves = [using(90, 1051), using(97, 1000), using(96, 1050)];
  const project = await signed(moves, [GUARD, ...barAt("0.8 * base")], program("RSS"));
  const result = await search(project, 3);
  expect([statuses(result), result.data.stop]).toEqual([["invalid", "improved", "improved"], "bar-reached"]);
  expect(result.data.attempts[0].reason).toBe("The control `rss <= 1.05 * base (1050)` broke (1051).");
  expect(project.desk.read("brief-1")).toContain("rss <= 1.05 * base (1050) (control)");
});

test.for([
  ["slower, a candidate that is no worse counts", 120, 1000, "improved"],
  ["faster, a candidate that is 15% worse does not", 80, 1150, "invalid"],
])("with a noisy guard on a machine that became %s", async ([, percent, rss, status]) => {
  const machine = new Folder().write({ percent: "100", calls: "" });
  const noise = `$(echo >> ${machine.at("calls")}; wc -l < ${machine.at("calls")}) % 5`;
  const files = program(`RSS * $(cat ${machine.at("percent")}) / 100 + ${noise}`);
  const project = await signed([using(30, rss)], [GUARD], files);
  machine.write({ percent: `${percent}` });
  const result = await search(project, 1);
  expect(statuses(result)).toEqual([status]);
  if (status === "invalid")
    expect(result.data.attempts[0].reason).toMatch(/`rss <= 1.05 \* base` broke \(92\d against/);
  else expect((await project.call("report")).text).toMatch(/rss <= 1.05.*\| holds/);
  expect((await project.done({ live: true })).ok).toBe(true);
});

test("`score --here` does not pass over a limit that has no number yet", async () => {
  const result = await draft([GUARD], program("RSS")).call("scoreHere");
  expect([result.exitCode, result.diagnostics[0].message]).toEqual([1, expect.stringMatching(/not been measured/)]);
});

test.for([
  ["8% slower", 108, 4000, true],
  ["twice as slow, under a bar that is a share", 200, "0.4 * base", true],
  ["twice as slow, under a bar that is a number", 200, 4000, false],
  ["twice as slow, when the score is a time", 200, 4000, true, " ms"],
  ["five times as fast, when the score is a time", 20, 4000, false, " ms"],
])("a noisy search on a machine that is now %s", async ([, percent, bar, starts, unit = ""]) => {
  const machine = new Folder().write({ percent: "100", calls: "" });
  const score = `$(($QUERIES * $(cat ${machine.at("percent")}) + $(wc -l < ${machine.at("calls")}) % 7))`;
  const scorer = `set -eu\n. ./src/report.sh\necho >> ${machine.at("calls")}\necho queries: ${score}${unit}\necho wrong_rows: 0\n`;
  const project = await signed([], barAt(bar), { "score.sh": scorer });
  machine.write({ percent: `${percent}` });
  expect([(await search(project, 1)).ok, (await project.done({ live: true })).ok]).toEqual([starts, false]);
});
