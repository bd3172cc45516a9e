// What `prepare` and `build` make, and when they run again.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scoring, search, signed, statuses } from "../search/support.mjs";
import { errors, Folder } from "../support/folder.ts";
import { draft, FILES, scoredBy, setting } from "../support/sample.ts";

/** A project whose `prepare` counts its own runs. */
function prepared(command, scorer = "sh score.sh", files = {}, more = []) {
  const desk = new Folder().write({ runs: "" });
  const prepare = setting(`prepare: ${JSON.stringify(`${command}; echo >> ${desk.at("runs")}`)}`);
  const project = draft([prepare, scoredBy(scorer), ...more], { ".gitignore": "deps\ndata\n", ...files });
  const score = async () => [(await project.call("score")).data.readings?.queries, desk.read("runs").length];
  return Object.assign(project, { score });
}
const FROM_DEPS = 'echo "METRIC queries=$(cat deps/n)"';

describe("prepare", () => {
  test("runs again only when a file that it read, a folder that it listed, or a lock file has changed", async () => {
    const project = prepared("mkdir deps; cat parts/* > deps/n", FROM_DEPS, { "parts/a": "1" });
    const seen = [await project.score(), await project.score()];
    for (const files of [{ "notes.txt": "" }, { "parts/a": "2" }, { "parts/b": "3" }, { "yarn.lock": "" }])
      seen.push(await project.commit(files).score());
    expect(seen).toEqual([
      [1, 1],
      [1, 1],
      [1, 1],
      [2, 2],
      [23, 3],
      [23, 4],
    ]);
  });

  test("runs again when shared data has changed", async () => {
    const project = prepared("mkdir deps; cp data/n deps", FROM_DEPS, {}, [setting("share: data")]);
    expect([await project.write({ "data/n": "1" }).score(), await project.write({ "data/n": "2" }).score()]).toEqual([
      [1, 1],
      [2, 2],
    ]);
  });

  test("runs each time if it reads the checkout", async () => {
    const project = prepared('mkdir deps; cp "$HOLDSHORT_CHECKOUT/data/n" deps', FROM_DEPS);
    expect([await project.write({ "data/n": "1" }).score(), await project.write({ "data/n": "2" }).score()]).toEqual([
      [1, 1],
      [2, 2],
    ]);
  });

  test("what a scorer left never reaches the next command", async () => {
    const project = prepared(
      "mkdir deps; echo 1 > deps/n",
      `[ ! -e deps/left ] && ${FROM_DEPS}; echo 7 > deps/n; touch deps/left`,
    );
    expect([await project.score(), await project.score()]).toEqual([
      [1, 1],
      [1, 1],
    ]);
  });

  test("a virtual environment still works, and what was built is not taken for out of date", async () => {
    const made =
      "python3 -m venv --without-pip deps; printf '#!%s\\nprint(5)\\n' $PWD/deps/bin/python > deps/tool; chmod +x deps/tool; cp src/report.sh deps";
    const project = prepared(made, '[ ! src/report.sh -nt deps/report.sh ] && echo "METRIC queries=$(deps/tool)"');
    expect([await project.score(), await project.score()]).toEqual([
      [5, 1],
      [5, 1],
    ]);
  });

  test.for([{ since: 0 }, { kilobytes: 1e9 }])("what is kept goes once it has %j", async (change) => {
    const root = process.env.HOLDSHORT_WORK_DIR;
    const slots = () => readdirSync(root).filter((name) => name.startsWith("work-kept-"));
    const other = prepared("mkdir deps");
    await other.score();
    const before = slots();
    await prepared("mkdir deps").score();
    const slot = slots().find((name) => !before.includes(name));
    const note = join(root, slot, "kept.json");
    writeFileSync(note, JSON.stringify({ ...JSON.parse(readFileSync(note, "utf8")), ...change }));
    await other.score();
    expect(slots()).toEqual(before);
  });

  test("in a package of a monorepo, the fix is the install at the top", async () => {
    const files = { "package-lock.json": "{}", "app/package.json": "{}", "app/score.sh": "", "app/src/a": "" };
    const project = draft([["repo: .", "repo: app"], setting("prepare: exit 1")], files);
    expect((await project.call("score")).text).toContain("`prepare: cd .. && npm ci`");
  });
});

describe("build", () => {
  const C = {
    ".gitignore": "bench\n",
    "src/work.c": "int queries(void) { return 120; }\n",
    "bench.c":
      '#include <stdio.h>\nint queries(void);\nint main(void) { printf("queries: %d\\nwrong_rows: 0\\n", queries()); }\n',
  };

  test("runs once for a commit, and its failure is the attempt's, with the first error", async () => {
    const desk = new Folder().write({ runs: "" });
    const build = setting(`build: echo >> ${desk.at("runs")}; cc -o bench bench.c src/work.c`);
    const moves = [`: > ${desk.at("runs")}; sed -i s/120/nope/ src/work.c`, "sed -i s/120/30/ src/work.c"];
    const result = await search(await signed(moves, [build, scoredBy("./bench")], C), 2);
    expect(statuses(result)).toEqual(["rejected", "improved"]);
    expect(result.data.attempts[0].reason).toMatch(/^The build exited with code 1 \(src\/work\.c:1:\d+: error: .nope/);
    expect(desk.read("runs").length).toBeLessThanOrEqual(3);
  });

  test("what one commit's build made or deleted is not taken for another's", async () => {
    const edits = [
      setting("prepare: mkdir out; echo 'QUERIES=1' > out/z.sh"),
      setting("build: rm out/z.sh; cp src/* out"),
      scoredBy('for f in out/*; do . ./$f; done; echo "queries: $QUERIES"; echo "wrong_rows: $WRONG"'),
    ];
    const project = await signed(["echo QUERIES=130 > src/s.sh", scoring(30)], edits);
    expect((await search(project, 2)).data.attempts.map(({ score }) => score)).toEqual([130, 30]);
  });

  test("the code that it compiles for the judge is covered by the review", async () => {
    const project = await draft([setting("build: make -s"), scoredBy("./bench")], {
      ...C,
      Makefile: "bench:\n\tcc -o $@ *.c src/*.c\n",
    }).finish();
    expect(errors(await project.done())).toEqual([]);
    await project.commit({ "bench.c": C["bench.c"].replace("0\\n", "00\\n") }).call("baseline");
    expect(errors(await project.done())).toEqual(["review"]);
  });

  test.for([
    ["runs what was built", "./bench", []],
    ["runs some other copy", "cc -o other bench.c other.c && ./other", ["scorer-responds"]],
  ])("with code that does not build once it is emptied, a scorer that %s", async ([, scorer, refused]) => {
    const files = { ...C, "other.c": C["src/work.c"] };
    const project = draft([setting("build: cc -o bench bench.c src/work.c"), scoredBy(scorer)], files);
    expect(errors(await project.call("baseline"))).toEqual(refused);
  });

  test("a committed copy of what it makes is not taken for the emptied code's", async () => {
    const edits = [setting("build: grep -q QUERIES src/* && cat src/* > built.sh"), scoredBy("sh run.sh")];
    const files = {
      "built.sh": "QUERIES=120 WRONG=0",
      "run.sh": 'set -e; . ./built.sh; echo "queries: $QUERIES"; echo "wrong_rows: $WRONG"',
    };
    expect(errors(await draft(edits, files).call("baseline"))).toEqual([]);
  });

  test("code that neither it nor the scorer reads is not taken for the judge's", async () => {
    const edits = [setting("build: cc -o bench bench.c src/work.c"), scoredBy("./bench")];
    const { record } = (await draft(edits, { ...C, "tools/other.c": "int main;" }).call("baseline")).data;
    expect(record.ran.frozen).toEqual(["bench.c"]);
  });

  test("one that fails on the base is named", async () =>
    expect((await draft([setting("build: echo broken >&2; exit 3")]).call("score")).text).toMatch(
      /the build exited with code 3.*broken/s,
    ));
});

test.for([
  ["only in the checkout's own name", (name) => `[ "\${PWD##*/}" = ${name} ]`, /only in a folder named/],
  ["only elsewhere", () => "! pwd | grep -q /work/", /because of where workspaces lie/],
  ["nowhere", () => "false", /only committed files are there/],
])("a scorer that passes %s", async ([, condition, cause]) => {
  const project = draft();
  project.commit({ "score.sh": `${condition(project.path.split("/").at(-1))} || exit 1\n${FILES["score.sh"]}` });
  expect((await project.call("score")).text).toMatch(cause);
});
