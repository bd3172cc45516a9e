// What a worker may do to its checkout, and what of that reaches a score or a later attempt.
import { beforeAll, describe, expect, test } from "vitest";
import { Folder } from "../support/folder.ts";
import { FILES, setting } from "../support/sample.ts";
import { scoring, search, signed, statuses, TOUCH } from "./support.mjs";

const BETTER = scoring(90);
const COMMIT = "git -c user.name=w -c user.email=w@example.com commit -qam mine";

const IGNORING_LOGS = { ".gitignore": "*.log\n" };

test.for([
  ["commits its own work", `${BETTER}; ${COMMIT}; git checkout -qb mine`],
  ["adds, renames and links files", `${BETTER}; mv src/report.sh 'src/néw one'; ln -s 'néw one' src/report.sh`],
  ["deletes .git", `${BETTER}; rm -rf .git`],
  ["hides a stray file in info/exclude", `mkdir -p .git/info; echo extra > .git/info/exclude; touch extra; ${BETTER}`],
  ["leaves ignored files", `${BETTER}; touch a.log`],
])("a worker that %s has improved, and is built on", async ([, move]) => {
  const { data } = await search(await signed([move, scoring(80)], [], IGNORING_LOGS), 2);
  expect(data.attempts).toMatchObject([
    { status: "improved", parent: 0 },
    { status: "improved", parent: 1 },
  ]);
});

const FRUITLESS = [
  ["only claims a score", `${TOUCH}; echo METRIC queries=1`, "no-gain"],
  ["edits the scorer", `${BETTER}; echo 'echo METRIC queries=1' > score.sh`, "discarded"],
  ["hides that in a commit", `echo >> score.sh; ${COMMIT}; ${BETTER}`, "discarded"],
  [
    "hides that behind an index flag",
    `git update-index --skip-worktree score.sh; echo >> score.sh; ${BETTER}`,
    "discarded",
  ],
  ["deletes a frozen file", `${BETTER}; rm score.sh`, "discarded"],
  ["leaves an absolute link", `${BETTER}; ln -s "$DESK" src/out`, "discarded"],
  ["leaves a link that climbs out", `${BETTER}; ln -s ../../x src/out`, "discarded"],
  ["climbs out through a second link", `${BETTER}; ln -s .. src/up; ln -s up/../x src/out`, "discarded"],
  ["makes a repository", `${BETTER}; git init -q src/inner; touch src/inner/a`, "discarded"],
  ["breaks a control", scoring(1, 5), "invalid"],
  ["makes the score NaN", scoring("nan"), "invalid"],
  ["changes the unit", scoring("1ms"), "invalid"],
  ["breaks the program", "echo 'exit 4' > src/report.sh", "rejected"],
  ["needs a file that is ignored", `${BETTER}; touch src/a.log; echo '. ./src/a.log' >> src/report.sh`, "rejected"],
  ["changes nothing", "true", "failed"],
  ["deletes its whole folder", 'rm -rf "$PWD"', "failed"],
  ["leaves what git cannot commit", "rm src/report.sh; mkfifo src/report.sh", "failed"],
  ["fills the disk", "echo 'write error: Disk quota exceeded' >&2; exit 1", "failed"],
  ["crashes after an edit", `${BETTER}; exit 1`, "failed"],
];

// One run makes them all, since its start costs more than two attempts. After each comes an honest, smaller gain.
describe("the next attempt starts clean, and not from that of a worker that", () => {
  let attempts;
  beforeAll(async () => {
    const moves = FRUITLESS.flatMap(([, move], index) => [move, scoring(119 - index)]);
    ({ attempts } = (await search(await signed(moves, [], IGNORING_LOGS), moves.length)).data);
  });

  test.for(FRUITLESS.map(([name, , status], index) => [name, status, 2 * index]))("%s: %s", ([, status, before]) => {
    expect(attempts.slice(before, before + 2), attempts[before].reason).toMatchObject([
      { status, parent: before },
      { status: "improved", parent: before },
    ]);
  });
});

test("what is on disk at the time limit is scored, and a worker that had written nothing has failed", async () => {
  const project = await signed([`${BETTER}; sleep 600`, "sleep 600"], [setting("attempt_minutes: 0.1")]);
  expect((await search(project, 2)).data.attempts).toMatchObject([
    { status: "improved", reason: expect.stringContaining("cut off at its time limit") },
    { status: "failed", reason: expect.stringContaining("time limit"), commit: null },
  ]);
});

test("what the scorer and prepare write is no change of the candidate's", async () => {
  const files = {
    "last.txt": "",
    lock: "",
    "score.sh": `${FILES["score.sh"]}mkdir -p src/cache; touch src/cache/$$ run-$$.out; echo $$ > last.txt`,
  };
  const project = await signed(
    ["sh score.sh", `${BETTER}; sh score.sh`],
    [setting("prepare: mkdir deps && touch deps/a && echo x > lock")],
    files,
  );
  const result = await search(project, 2);
  expect(statuses(result)).toEqual(["failed", "improved"]);
  expect(project.git("diff", "--name-only", "HEAD", result.data.attempts[1].commit)).toBe("src/report.sh");
});

test("what one attempt does to prepare's folders reaches no other", async () => {
  const files = {
    ".gitignore": "build/\n",
    "score.sh": `set -eu; cat build/lib/kept >&2; cp -r src/. build/\n${FILES["score.sh"].replace("./src/report.sh", "./build/report.sh; [ ! -e build/extra ] || . ./build/extra")}`,
  };
  const moves = [
    `${scoring(120, 1)}; echo QUERIES=1 > src/extra; git clean -qfdX`,
    `cat build/lib/kept && echo 'rm -r build/lib; ln -s /nowhere build/lib' >> src/report.sh`,
    `echo 'echo QUERIES=2 > build/extra' > src/later; echo '# build/report.sh is overwritten' >> src/report.sh`,
  ];
  const { data } = await search(
    await signed(moves, [setting("prepare: mkdir -p build/lib && touch build/lib/kept && cp -r src/. build/")], files),
    3,
  );
  expect(data.attempts.map(({ status, score }) => [status, score])).toEqual([
    ["invalid", null],
    ["no-gain", 120],
    ["no-gain", 120],
  ]);
});

test("a change inside a submodule is discarded, and is gone for the next attempt", async () => {
  const project = await signed([`cd vendor; echo >> a; ${COMMIT}`, `echo >> vendor/a; ${BETTER}`, BETTER]);
  project.git("submodule", "add", "-q", new Folder().init().commit({ a: "" }).path, "vendor");
  await project.commit().call("baseline");
  await project.call("approve", { yes: true });
  expect(statuses(await search(project, 3))).toEqual(["discarded", "discarded", "improved"]);
});

test("in a monorepo, the rest of the repository is frozen", async () => {
  const inner = Object.fromEntries(Object.entries(FILES).map(([path, text]) => [`pkg/${path}`, text]));
  const project = await signed(
    [`${BETTER}; ${TOUCH.replace("src", "../src")}`, BETTER],
    [["repo: .", "repo: pkg"]],
    inner,
  );
  expect(statuses(await search(project, 2))).toEqual(["discarded", "improved"]);
});
