// What keeps a night from being spent on nothing: stray files and repeats.
import { expect, test } from "vitest";
import { errors } from "../support/folder.ts";
import { FILES } from "../support/sample.ts";
import { scoring, search, signed, TOUCH } from "./support.mjs";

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
