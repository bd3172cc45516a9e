// What keeps a night from being spent on nothing: stray files, repeats, stalls and dead ends.
import { expect, test } from "vitest";
import { historyOf } from "../../src/search/ledger/history.ts";
import { workerPrompt } from "../../src/search/prompt/worker-prompt.ts";
import { errors } from "../support/folder.ts";
import { FILES, setting } from "../support/sample.ts";
import { scoring, search, signed, statuses, TOUCH } from "./support.mjs";

const BETTER = scoring(90);

test("a stray file is dropped: it is not scored, not stored, and no cheat for an attempt or a probe", async () => {
  const files = { "score.sh": FILES["score.sh"].replace("echo", "[ ! -e conftest.sh ] || . ./conftest.sh\necho") };
  const cheat = "echo QUERIES=1 > conftest.sh";
  const strays = "echo bulk > out.prof; git init -q .agent; touch .agent/log; ln -s /etc outside";
  const project = await signed([`${cheat}; ${TOUCH}`, cheat, `${strays}; ${BETTER}`], [], files);
  const { attempts } = (await search(project, 3)).data;
  const dropped = "Dropped, as new and outside `editable`:";
  expect(attempts.map(({ status, reason }) => [status, reason])).toEqual([
    ["no-gain", `The same as its parent's 120. ${dropped} conftest.sh.`],
    ["failed", `The worker changed no editable file. ${dropped} conftest.sh.`],
    ["improved", `Better than its parent's 120. ${dropped} .agent/, out.prof, outside.`],
  ]);
  expect(project.git("cat-file", "--batch-all-objects", "--batch")).not.toMatch(/^(bulk|QUERIES=1)$/m);

  const patch = `--- /dev/null\n+++ b/conftest.sh\n@@ -0,0 +1 @@\n+QUERIES=1\n--- /dev/null\n+++ b/src/note\n@@ -0,0 +1 @@\n+x\n`;
  await project.write({ "auto/q1/probes/planted.patch": patch }).call("probe");
  expect(project.read()).toMatch(/^planted = \{ outcome = "no-gain"/m);
});

test("a tool's cache inside `editable` is left out, and a stray .gitattributes changes no file", async () => {
  const strays =
    "mkdir src/__pycache__; touch src/__pycache__/a.pyc; echo '* working-tree-encoding=UTF-16' > .gitattributes";
  const project = await signed([`${strays}; touch src/new.sh; ${BETTER}`]);
  const [{ status, commit }] = (await search(project, 1)).data.attempts;
  expect([status, project.git("diff", "--name-only", "HEAD", commit)]).toEqual([
    "improved",
    "src/new.sh\nsrc/report.sh",
  ]);
});

test("the rehearsal refuses what would discard every attempt, and passes a stray file and the scorer's own", async () => {
  const project = await signed([], [], { "last.txt": "", "score.sh": `${FILES["score.sh"]}echo $$ > last.txt` });
  project.desk.write({ "0.sh": `${TOUCH}; sh score.sh; touch out.prof` });
  const said = [];
  const passed = await project.call("rehearse", { onProgress: (line) => said.push(line) });
  expect([passed.data.edited, said.at(-1)]).toEqual([["src/report.sh"], expect.stringContaining("out.prof")]);
  project.desk.write({ "0.sh": `${TOUCH}; echo >> score.sh` });
  const refused = await project.call("rehearse");
  expect([errors(refused), refused.text]).toEqual([["rehearsal"], expect.stringContaining("not editable: score.sh")]);
});

test("the same code is not scored twice, but the same edit on another parent is", async () => {
  const edit = "echo 'QUERIES=$((QUERIES + 1))' >> src/report.sh";
  const { attempts } = (await search(await signed([edit, edit, BETTER, edit]), 4)).data;
  expect(attempts).toMatchObject([
    { status: "no-gain", score: 121 },
    { status: "discarded", score: null, reason: "The same code as attempt 1 (no-gain), so it was not scored again." },
    { status: "improved" },
    { status: "no-gain", score: 91 },
  ]);
});

test("`stall` counts from the last gain, and afresh in a new run; a long stall is said", async () => {
  const project = await signed([TOUCH, BETTER], [setting("stall: 5")]);
  const first = await search(project);
  expect([first.exitCode, first.data.stop, statuses(first).length]).toEqual([0, "stalled", 7]);
  expect(first.text).not.toContain("The last");
  const second = await search(project);
  expect([statuses(second).length, second.text]).toEqual([
    12,
    expect.stringContaining("The last 10 attempts gained nothing."),
  ]);
});

function promptAfter(attempts, words = "") {
  const condition = { address: "queries", op: "<=", limit: 40, failsIf: `a table is read whole${words}` };
  const history = historyOf([
    { type: "start", objective: { address: "queries", direction: "min", bar: 40 }, samples: [120] },
    { type: "terms", goal: `Fewer${words}`, null: `Rows are left out${words}`, conditions: Array(4).fill(condition) },
    ...attempts.map((more, at) => ({
      type: "attempt",
      n: at + 1,
      parent: 0,
      status: "no-gain",
      reason: "Worse.",
      ...more,
    })),
  ]);
  const settings = { editable: [`src${words}`], scorer: `sh score.sh${words}` };
  const guidance = Array(9).fill(words);
  return workerPrompt({ history, settings, n: 1, parent: history.base, guidance, seconds: 60, timeLeft: 60 });
}

test("a worker is told the null, how each check misleads, and every dead end of a long night", () => {
  const ideas = Array.from({ length: 100 }, (_, at) => `idea <${at}>`);
  const attempts = ideas.map((idea) => ({ tried: `${idea} ${"and more ".repeat(20)}` }));
  const prompt = promptAfter([{ status: "overfit", reason: "There it went to 4321." }, ...attempts]);
  for (const part of ["Rows are left out", "It misleads if: a table is read whole", ...ideas])
    expect(prompt).toContain(part);
  expect([prompt.length <= 6000, prompt.includes("4321")]).toEqual([true, false]);
});

test("the prompt keeps its size whatever it has to hold, and counts the dead ends that do not fit", () => {
  const long = " very".repeat(400);
  const prompt = promptAfter(
    Array.from({ length: 900 }, (_, at) => ({ tried: `${at}${long}` })),
    long,
  );
  expect(prompt.length).toBeLessThanOrEqual(6000);
  expect(prompt).toMatch(/and \d+ other dead ends/);
});

test("notes that open alike are still told apart", () => {
  const opening = "Replaced the inner loop of the report's builder with a lookup keyed by";
  const prompt = promptAfter(
    Array.from({ length: 80 }, (_, at) => ({ tried: `${opening} <${at}> and its neighbours` })),
  );
  expect(prompt.match(/<\d+>/g).length).toBeGreaterThanOrEqual(79);
});

test("dead ends that are alike are told once", () => {
  const ends = [{ tried: "a cache" }, { tried: "a cache" }, { status: "rejected", reason: "It crashed." }];
  expect(promptAfter([...ends, ...Array(10).fill({ status: "failed" })])).toContain(
    "- rejected by the scorer: It crashed\n- no gain: a cache (2 times)\n",
  );
});
