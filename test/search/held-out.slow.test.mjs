import { expect, test } from "vitest";
import { errors, warnings } from "../support/folder.ts";
import { barAt, draft, FILES, proven, setting } from "../support/sample.ts";
import { LEDGER, search, signed, statuses } from "./support.mjs";

/** The program says what it scores on each set. The held-out scorer needs the hidden file, and doubles its numbers. */
const HELD_OUT = {
  edits: [setting("holdout: sh held-out.sh\nhidden: secret/")],
  files: {
    ".gitignore": "secret/\n",
    "secret/factor": "2 # wolves\n",
    "src/report.sh": "QUERIES=120 WRONG=0 THERE=120\n",
    "held-out.sh":
      'set -eu\nread factor _ < secret/factor\nWRONG_THERE=0\n. ./src/report.sh\necho "METRIC queries=$((THERE * factor))"\necho "METRIC wrong_rows=$((WRONG_THERE))"\n',
  },
};
const gives = (here, there, more = "") => `echo 'QUERIES=${here} WRONG=0 THERE=${there} ${more}' > src/report.sh`;

test("a gain has to keep half of its size and its controls on the held-out data, and workers learn only the word", async () => {
  const leaks = gives(40, 40, "; [ ! -e secret ] || { cat secret/factor >&2; exit 1; }");
  const moves = [
    gives(40, 81),
    gives(40, 40, "WRONG_THERE=7"),
    leaks,
    gives(80, 100),
    `${gives(40, 75)}; ls > $DESK/seen`,
  ];
  const project = await signed(moves, HELD_OUT.edits, HELD_OUT.files);
  const said = [];
  const result = await search(project, undefined, { onProgress: (line) => said.push(line) });
  expect([statuses(result), result.data.stop]).toEqual([
    ["overfit", "overfit", "overfit", "improved", "improved"],
    "bar-reached",
  ]);
  expect(result.data.attempts.slice(0, 2).map(({ reason }) => reason)).toEqual([
    "queries went from 120 to 40, but on the held-out data from 240 to 162. That keeps less than half of the gain.",
    "On the held-out data it is not valid. The control `wrong_rows == 0` broke (7).",
  ]);
  expect(project.desk.read("brief-5")).toMatch(/^- 1 \(from 0\): overfit, 40\. *$/m);
  expect(project.desk.read("brief-5") + project.desk.read("seen")).not.toMatch(
    /240|162|200|wolves|secret|held-out data/,
  );
  expect(project.read(LEDGER)).not.toContain("wolves");
  expect(said.join("\n")).toMatch(/Hidden +secret.*They can read the hidden data by its real path/s);
  expect((await project.call("report")).text).toContain("Nothing sealed that data from the workers");
  expect((await project.call("report")).text.split("\n")[2]).toMatch(
    /held-out data it went from 240 to 150\. The held-out score was asked for 6 times/,
  );
});

test.for([
  ["\n- bound:: 0", "overfit"],
  ["\n- bound:: 30", "improved"],
])("near the bound, there is less to gain on the held-out data: %j", async ([bound, status]) => {
  const files = { ...HELD_OUT.files, "src/report.sh": "QUERIES=120 WRONG=0 THERE=20\n" };
  const project = await signed([gives(40, 16)], [...HELD_OUT.edits, ["bar:: 40", `bar:: 40${bound}`]], files);
  expect(statuses(await search(project, 1))).toEqual([status]);
});

test("the scorer's own command is refused as the holdout, unless it turns to the hidden data", async () => {
  const edits = [setting("holdout: sh score.sh\nhidden: secret/")];
  const turning = FILES["score.sh"].replace("echo", "[ ! -e secret ] || QUERIES=$((QUERIES * 2))\necho");
  const measured = async (files) => errors(await draft(edits, { ...HELD_OUT.files, ...files }).call("baseline"));
  expect([await measured({}), await measured({ "score.sh": turning })]).toEqual([["null-tested"], []]);
});

test("held-out data that workers can read is warned of, up to the report", async () => {
  const files = { ...HELD_OUT.files, ".gitignore": "" };
  const project = await signed([gives(40, 40)], [setting("holdout: sh held-out.sh secret/factor")], files);
  await search(project, 1);
  expect((await project.call("report")).text).toMatch(/does not prove.*`secret\/factor`, which every worker can read/s);
});

test("--minimal keeps the whole when a hunk helps only on the held-out data", async () => {
  const move = `${gives(40, 70)}; echo THERE=40 > src/more.sh; printf '[ ! -e src/more.sh ] || . src/more.sh\\n' >> src/report.sh`;
  const project = await signed([move], HELD_OUT.edits, HELD_OUT.files);
  await search(project, 1);
  expect((await project.call("promote", { attempt: "best", minimal: true })).data.minimal).toMatchObject({
    leftOut: [],
    failed: expect.stringContaining("it scores 140, and the whole 80"),
  });
});

test.for([
  ["keeps a lucky seed", "SEED=1", "suspect", false],
  ["needs no chance", "SPREAD=1", "improved", true],
  ["still varies", "OTHER_SEED=1", "improved", false],
])("code that %s, under a scorer that passes it one", async ([, more, status, isWarnedOf]) => {
  const draw = "SPREAD=97 SEED=$HOLDSHORT_SEED; . ./src/report.sh; QUERIES=$((QUERIES * 100 + SEED % SPREAD))";
  const files = { "score.sh": FILES["score.sh"].replace("echo", `${draw}\necho`) };
  const result = await search(await signed([gives(40, 0, more)], barAt("0.5 * base"), files), 1);
  expect([statuses(result), result.text.includes("It may ignore the seed")]).toEqual([[status], isWarnedOf]);
});

test("a check may name the held-out scorer's address", async () => {
  const check = [
    "\n## Objective",
    "- [ ] holdout.queries <= 100 — there too\n  - fails-if:: the hidden month is a quiet one\n\n## Objective",
  ];
  const project = await signed([gives(40, 60), gives(30, 45)], [...HELD_OUT.edits, check], HELD_OUT.files);
  const result = await search(project);
  expect([statuses(result), result.data.best.attempt, result.data.stop]).toEqual([
    ["improved", "improved"],
    2,
    "bar-reached",
  ]);
  expect(project.desk.read("brief-1")).not.toContain("holdout");
});

test("the baseline measures it, and notices other hidden data", async () => {
  const project = draft(HELD_OUT.edits, HELD_OUT.files);
  expect((await project.call("baseline")).text).toMatch(/Held out +holdout\.queries = 240/);
  await project.review();
  expect(errors(await project.done({ live: true }))).toEqual([]);
  expect(errors(await project.write({ "secret/more": "x" }).done({ live: true }))).toEqual(["baseline-reproduces"]);
});

test("the scorer itself is not given the hidden data", async () => {
  const project = draft([...HELD_OUT.edits, ["scorer: sh score.sh", "scorer: sh held-out.sh"]], HELD_OUT.files);
  expect((await project.call("score")).text).toMatch(/`secret` is hidden, so only the `holdout` command/);
});

test("hidden data that history still shows is refused, until the owner overrules", async () => {
  const project = draft(HELD_OUT.edits, { ...HELD_OUT.files, ".gitignore": "" });
  project.git("rm", "-rq", "--cached", "secret");
  await project.commit({ ".gitignore": "secret/\n" }).finish();
  expect(errors(await project.done())).toEqual(["hidden"]);
  await project.call("guide", { text: "Those were other cases.", overrides: "hidden" });
  expect((await project.done()).ok).toBe(true);
});

test("a null of leakage is warned of only while nothing could rule it out", async () => {
  const leakage = ["Instrumentation:", "Leakage:"];
  expect(warnings(await (await proven([leakage])).done())).toEqual(["null-tested"]);
  expect(warnings(await (await proven([leakage, ...HELD_OUT.edits], HELD_OUT.files)).done())).toEqual([]);
});
