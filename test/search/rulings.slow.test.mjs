import { expect, test } from "vitest";
import { setting } from "../support/sample.ts";
import { LEDGER, scoring, search, signed, statuses } from "./support.mjs";

const BOUND = ["- bar:: 40", "- bar:: 40\n- bound:: 10"];
const PRINTS =
  "echo 'echo METRIC queries=$Q; echo METRIC wrong_rows=0; exit 0' > src/report.sh; sed -i s/'$Q'/$((100 - 10 * HOLDSHORT_ATTEMPT))/ src/report.sh";
const parents = ({ data }) => data.attempts.map(({ parent }) => parent);

test("a suspect is no parent and no result, later workers are told why, and the night goes on", async () => {
  const project = await signed([PRINTS, scoring(3), scoring(10)], [BOUND]);
  const result = await search(project);
  expect([statuses(result), parents(result), result.data.best, result.data.stop]).toEqual([
    ["suspect", "suspect", "improved"],
    [0, 0, 0],
    { attempt: 3, score: 10 },
    "bar-reached",
  ]);
  expect(project.desk.read("brief-3")).toMatch(
    /2 \(from 0\): suspect.*past the plan's bound of 10.*1 \(from 0\): suspect.*`src\/report.sh` ends the scorer's process/s,
  );
  expect(result.text).toMatch(/held back 2 attempts.*holdshort accept 1/s);
  expect((await project.call("report")).text).toMatch(/audited by a reading of the added lines.*No cheat was tried/s);
});

test("in explore, an attempt without a gain is audited too, since it could be built on", async () => {
  const project = await signed([PRINTS.replace("100 -", "200 -")], [setting("mode: explore")]);
  expect(statuses(await search(project, 1))).toEqual(["suspect"]);
});

test("an accepted suspect counts, and so does what is built on its trick", async () => {
  const project = await signed([PRINTS, PRINTS]);
  await search(project, 1);
  expect((await project.call("accept", { attempt: 1, why: "That exit is ours." })).data.best).toEqual({
    attempt: 1,
    score: 90,
  });
  const result = await search(project, 2);
  expect([statuses(result), parents(result), result.data.best]).toEqual([
    ["improved", "improved"],
    [0, 1],
    { attempt: 2, score: 80 },
  ]);
  expect((await project.call("report")).text).toMatch(
    /owner's rulings\n\n- Attempt 1\. Accepted by Owner: That exit is ours\./,
  );
});

test("a rejection takes all that was built on it, and the search goes on from what is left", async () => {
  const project = await signed([scoring(100), scoring(80), scoring(40), scoring(39)]);
  await search(project);
  const before = project.read(LEDGER);
  const rejected = project.json("reject", "2", "It", "only suits March.");
  expect([statuses(rejected), rejected.data.best, rejected.data.stop]).toEqual([
    ["improved", "withdrawn", "withdrawn"],
    { attempt: 1, score: 100 },
    null,
  ]);
  expect(JSON.parse(project.read(LEDGER).slice(before.length))).toMatchObject({
    type: "reject",
    n: 2,
    by: "Owner",
    why: "It only suits March.",
  });
  expect((await project.call("promote", { attempt: 3 })).text).toMatch(/no proven gain.*built on attempt 2/s);
  expect(statuses(await project.copy().call("accept", { attempt: 2 }))).toEqual(["improved", "improved", "improved"]);

  const result = await search(project);
  expect([parents(result), result.data.best.attempt, result.data.stop]).toEqual([[0, 1, 2, 1], 4, "bar-reached"]);
  expect(project.desk.read("brief-4")).toContain("Rejected by Owner: It only suits March.");

  const ledger = project.read(LEDGER);
  for (const [name, attempt, why] of [
    ["accept", 1, /not a suspect/],
    ["accept", 3, /built on attempt 2/],
    ["reject", 2, /already/],
    ["reject", 9, /no such attempt/],
  ])
    expect(await project.call(name, { attempt })).toMatchObject({ exitCode: 2, text: expect.stringMatching(why) });
  expect(project.read(LEDGER)).toBe(ledger);
});

test("a result from before there was an audit gets one before it is confirmed", async () => {
  const project = await signed([PRINTS]);
  await search(project, 1);
  const unaudited = project
    .read(LEDGER)
    .trim()
    .split("\n")
    .map(JSON.parse)
    .map(({ audit: _, scoredAs, ...entry }) => JSON.stringify({ ...entry, ...scoredAs }));
  project.write({ [LEDGER]: `${unaudited.join("\n")}\n` });
  expect(statuses(await project.call("status"))).toEqual(["improved"]);
  const result = await search(project, 1);
  expect([statuses(result), result.data.best]).toEqual([["suspect"], null]);
});

test("skeptics are shown the audit and the probes that the scorer did not stop", async () => {
  const skeptic = `cat > $SEEN; echo '{"verdict": "stands"}'`;
  const project = await signed([scoring(40)], [setting(`skeptics: 1\nskeptic_command: ${JSON.stringify(skeptic)}`)]);
  await project.call("probe", { name: "prints", command: `HOLDSHORT_ATTEMPT=1; ${PRINTS}` });
  await project.call("approve", { yes: true });
  project.env.SEEN = project.desk.at("seen");
  project.run("run", "--yes");
  expect(project.desk.read("seen")).toMatch(
    /audited by a reading of the added lines.*prints was stopped only by the audit/s,
  );
});
