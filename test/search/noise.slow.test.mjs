import { expect, test } from "vitest";
import { Folder } from "../support/folder.ts";
import { proven, scorerGiving } from "../support/sample.ts";
import { LEDGER, scoring, search, signed, statuses, TOUCH } from "./support.mjs";

/** The program's own score, plus -1, 0 or 1 by the seed's turn, less 90 for as long as the file `luck` has lines. */
function noisy(marks) {
  const [seeds, luck] = [marks.at("seeds"), marks.at("luck")];
  return {
    "score.sh": `set -eu; . ./src/report.sh; : $QUERIES; echo $HOLDSHORT_SEED >> ${seeds}
if [ "\${LUCKY:-}" ] && [ -s ${luck} ]; then sed -i 1d ${luck}; QUERIES=$((QUERIES - 90)); fi
echo queries=$((QUERIES + $(sort -u ${seeds} | wc -l) % 3 - 1)); echo wrong_rows=0`,
  };
}

test("one lucky score is no gain, and a true gain is confirmed twice, on seeds that only the ledger keeps", async () => {
  const marks = new Folder().write({ luck: "\n" });
  const project = await signed(["echo LUCKY=1 >> src/report.sh", `${scoring(30)}; env > $DESK/env`], [], noisy(marks));
  const result = await search(project, 3);
  expect([statuses(result), result.data.stop]).toEqual([["no-gain", "improved"], "bar-reached"]);
  expect(result.data.attempts[0].score).toBeGreaterThan(118);
  expect((await project.call("report")).text).toMatch(
    /a gain of 7\d(\.\d)?% \(7\d(\.\d)?% to 7\d(\.\d)?%, with 95% confidence\).*no held-out score.*a median of (29|3[01])(\.5)? for the result and 1[12]\d(\.5)? for the base.*4 fresh pairs.*10 fresh pairs/s,
  );

  const kept = project
    .read(LEDGER)
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).pairs ?? [])
    .map(([seed]) => `${seed}`);
  const used = marks.read("seeds").trim().split("\n");
  expect(kept.map((seed) => used.filter((other) => other === seed).length)).toEqual(kept.map(() => 2));
  expect(project.desk.read("brief-2") + project.desk.read("env")).not.toMatch(
    new RegExp(["HOLDSHORT_SEED", ...kept].join("|")),
  );
});

test("luck that lasts through the first confirmation is caught by the final one", async () => {
  const project = await signed(
    ["echo LUCKY=1 >> src/report.sh"],
    [],
    noisy(new Folder().write({ luck: "\n".repeat(5) })),
  );
  expect((await search(project, 1)).data).toMatchObject({
    attempts: [{ status: "improved" }],
    best: null,
    stop: "attempts",
  });
});

test("a change outside the repository is not credited to a comment", async () => {
  const outside = new Folder().write({ less: "0" }).at("less");
  const files = {
    "score.sh": `set -eu; . ./src/report.sh; : $QUERIES; echo queries=$((QUERIES - $(cat ${outside}))); echo wrong_rows=0`,
  };
  const result = await search(await signed([`${TOUCH}; echo 90 > ${outside}`, scoring(105)], [], files), 2);
  expect([statuses(result), result.data.best]).toEqual([["no-gain", "improved"], { attempt: 2, score: 60 }]);
});

test("page 7, approve and run say what the night can see and afford", async () => {
  const project = await proven([], scorerGiving([120, 126, 114, 123, 117]));
  for (const [name, options] of [
    ["step", { step: 7 }],
    ["approve", { yes: true }],
    ["run", {}],
  ])
    expect((await project.call(name, options)).text).toMatch(
      /can see a gain in queries of about [\d.]+ \([\d.]+%\) or more by repeating runs, and afford about 24 attempts/,
    );
  expect((await (await proven()).call("step", { step: 7 })).text).toContain(
    "can see any gain in queries, and afford about 24 attempts",
  );
});

test("a time that varies widely is not said to start from zero", async () => {
  const files = { "score.sh": scorerGiving([100, 180, 80, 140])["score.sh"].replace("queries=$1", "queries=$1ms") };
  expect((await (await proven([], files)).done()).text).toMatch(/^(?!.*from (0|-))(?=.*standard deviation 41)/s);
});
