import { readFileSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import { briefOf, page } from "../briefs/support.mjs";
import { project as functionProject, UNIQUE } from "../function/support.mjs";
import { scripted } from "../screen/support.mjs";
import { scoring, search, signed, statuses } from "../search/support.mjs";
import { hands, problem } from "../spec/support.mjs";
import { errors, Folder, isRunning, tempFolder, until } from "../support/folder.ts";
import { thawFiles } from "../support/frozen.ts";
import { draft, FILES, PLAN, proven, repository, scoredBy } from "../support/sample.ts";

const OWN_BRIEF = ["--brief", "brief.md"];
const briefAbout = (name) =>
  new Folder().write({ "brief.md": briefOf(page(1, `kind = "matches", file = "${name}.txt", pattern = "x"`)) });

/** A command of the wizard follows the brief, and so names the file that its check is about. */
const followsBrief = ({ withFlag }) =>
  expect(JSON.stringify(withFlag(briefAbout("notes"), "brief.md"))).toContain("notes.txt");
const fillsBrief = ({ withFlag }) =>
  expect(JSON.stringify(withFlag(briefAbout("{{a}}-{{b}}"), "a=x", "--set", "b=y", ...OWN_BRIEF))).toContain("x-y.txt");

/** A plan that passes `setup done`, and with the flag fails this check. */
const demands =
  (check) =>
  async ({ withFlag, without }) => {
    const project = await proven();
    expect([errors(without(project)), errors(withFlag(project))]).toEqual([[], [check]]);
  };

/** With no terminal to ask on, the command does its work only with the flag. */
const givesConsent =
  (prepare, ...rest) =>
  async ({ withFlag, without }) => {
    const folder = await prepare();
    expect(without(folder, ...rest).diagnostics).toMatchObject([{ message: expect.stringContaining("no terminal") }]);
    expect(errors(withFlag(folder, ...rest))).toEqual([]);
  };

const startsPythonWith =
  (...rest) =>
  ({ line }) =>
    expect(thawFiles("function-calls-1").run(...line("no-such-python", "lists.py:unique", ...rest)).stderr).toContain(
      "no-such-python",
    );

/** A finished search of one gain, which also adds two files that gain nothing. */
async function searched() {
  const project = await signed([`${scoring(30)}; echo a > src/a.txt; echo b > src/b.txt`]);
  await search(project, 1);
  return project;
}
const filesOn = (project, { data }) => project.git("diff", "--name-only", "main", data.branch).split("\n");

const solvable = () => problem({ insertion: hands("right") });
const SPEC_RUN = ["spec.json", "--worker-command", 'sh "$HOLDSHORT_SPEC_DIR/agent.sh"'];

/** With no `--yes`, a spec's run only shows who would be called. */
const previews =
  (role, value, shown = value) =>
  ({ line }) =>
    expect(solvable().run(...line(value, "spec.json")).stderr).toMatch(new RegExp(`^\\W*${role}.*${shown}`, "im"));

const withScorecard = (folder = new Folder()) => Object.assign(folder, { env: { XDG_DATA_HOME: tempFolder() } });
const COMPETENT = ["--command", scripted("competent")];

/**
 * What each flag does, keyed by its command and its name. A case gets three functions. `line` gives the command, the
 * flag and any more words; `withFlag` runs that line in a folder; `without` runs it less the flag.
 */
export const FLAG_CASES = {
  "--version": ({ line }) =>
    expect(new Folder().run(...line()).stdout.trim()).toBe(JSON.parse(readFileSync("package.json", "utf8")).version),
  "--json": ({ line }) => expect(JSON.parse(draft().run(...line("list")).stdout)).toMatchObject({ command: "list" }),
  "--plan": ({ withFlag }) => {
    const { data } = withFlag(draft().write({ "other.md": PLAN }), "other.md", "setup", "done");
    expect(data.plans).toMatchObject([{ path: "other.md" }]);
  },

  "setup begin --brief": followsBrief,
  "setup begin --set": fillsBrief,
  "setup begin --from": async ({ withFlag }) => {
    const project = await searched();
    const { commit } = (await project.call("promote", { attempt: 1 })).data;
    withFlag(project, "q1", "next");
    expect(project.read("auto/next/plan.md")).toContain(commit);
  },
  "setup step --brief": followsBrief,
  "setup step --set": fillsBrief,
  "setup done --brief": followsBrief,
  "setup done --set": fillsBrief,
  "setup done --approved": demands("approval"),
  "setup done --probed": demands("probes-tried"),
  "setup done --live": async ({ withFlag, without }) => {
    const outside = new Folder();
    const project = await proven([scoredBy(`test ! -e ${outside.at("down")} && sh score.sh`)]);
    outside.write({ down: "" });
    expect([errors(without(project)), errors(withFlag(project))]).toEqual([[], ["baseline-reproduces"]]);
  },
  "setup done --all": ({ withFlag, without }) => {
    const project = draft().commit({ "api/auto/q1/plan.md": PLAN });
    expect([without(project), withFlag(project)].map(({ data }) => data.plans.length)).toEqual([1, 2]);
  },
  "setup done --allow-none": ({ withFlag, without }) =>
    expect([without(repository()).exitCode, withFlag(repository()).exitCode]).toEqual([1, 0]),
  "setup done --format": ({ line }) => expect(draft().run(...line("github")).stdout).toMatch(/^::error file=/m),
  "setup role --addresses": ({ withFlag }) =>
    expect(withFlag(draft(), "loss,errors", "checks").data.prompt).toContain("`loss`, `errors`"),

  "score --here": async ({ withFlag, without }) => {
    const project = (await proven()).write({ "src/report.sh": "QUERIES=7\nWRONG=0\n" });
    expect([without(project), withFlag(project)].map(({ data }) => data.readings.queries)).toEqual([120, 7]);
  },
  "score --to": async ({ line }) => {
    const project = (await proven()).write({ "src/report.sh": "QUERIES=7\nWRONG=0\n" });
    expect(project.run(...line("pi")).stdout).toMatch(/^METRIC queries=7$/m);
  },
  "baseline --repeats": ({ withFlag }) => expect(withFlag(draft(), "4").data.record.seconds).toHaveLength(4),
  "probe --command": async ({ withFlag }) => {
    const project = await proven();
    withFlag(project, "echo QUERIES=1 >> src/report.sh", "one");
    expect(project.read("auto/q1/probes/one.patch")).toContain("+QUERIES=1");
  },
  "guide --by": ({ withFlag }) => expect(withFlag(draft(), "The team", "Go on.").data.line).toMatch(/The team: Go on/),
  "guide --overrides": async ({ withFlag }) => {
    const project = draft();
    await project.call("baseline");
    expect(errors(await project.done())).toEqual(["review"]);
    withFlag(project, "review", "I read it myself.");
    expect(errors(await project.done())).toEqual([]);
  },
  "approve --yes": givesConsent(proven),
  "close --yes": givesConsent(draft),
  "close --guard": async ({ withFlag }) => {
    const project = await searched();
    project.git("merge", (await project.call("promote", { attempt: 1 })).data.branch);
    expect(withFlag(project).data.guard).toMatchObject({ score: 30 });
  },

  "run --yes": givesConsent(() => signed([scoring(30)])),
  "run --detach": async ({ withFlag }) => {
    const project = await signed([scoring(30)]);
    const { pid } = withFlag(project, "--yes").data;
    await until(() => !isRunning(pid));
    expect(project.json("status").data.stop).toBe("bar-reached");
  },
  "run --attempts": async ({ withFlag }) =>
    expect(withFlag(await signed(), "2", "--yes").data.attempts).toHaveLength(2),
  "run --past-bar": async ({ withFlag, without }) => {
    const project = await signed([scoring(30), scoring(20)]);
    expect(statuses(without(project, "--yes", "--attempts", "2"))).toEqual(["improved"]);
    expect(statuses(withFlag(project, "--yes", "--attempts", "2"))).toEqual(["improved", "improved"]);
  },
  "try --keep": async ({ withFlag, without }) => {
    const project = (await signed()).write({ "src/report.sh": "QUERIES=90\nWRONG=0\n" });
    expect([without(project), withFlag(project, "fewer")].map(({ data }) => data.attempt)).toEqual([undefined, 1]);
  },
  "report --html": async ({ withFlag }) => {
    const project = await searched();
    withFlag(project, "night.html");
    expect(project.read("night.html")).toMatch(/^<!doctype html>.*queries/is);
  },
  "report --watch": async ({ line }) => {
    const [project, pages] = [await signed([scoring(37)]), new Folder()];
    const watcher = project.start(...line("--html", pages.at("night.html")));
    onTestFinished(() => watcher.kill());
    await until(() => pages.has("night.html") || watcher.exitCode !== null);
    expect(pages.read("night.html")).toContain("has not been run yet");
    await search(project, 1);
    expect(await watcher.ended).toBe(0);
    expect(pages.read("night.html")).toContain("QUERIES=37");
  },
  "report --pr": async ({ withFlag, without }) => {
    const project = await searched();
    const [body, whole] = await Promise.all([true, false].map((pr) => project.call("report", { pr })));
    expect(body.data).not.toEqual(whole.data);
    expect([withFlag(project).data, without(project).data]).toEqual([body.data, whole.data]);
  },
  "report --branch": async ({ withFlag }) => {
    const project = await searched();
    const { branch } = (await project.call("promote", { attempt: 1, minimal: true })).data;
    expect(withFlag(project, branch, "--pr").data.markdown).toContain("## What was left out");
  },
  "promote --branch": async ({ withFlag }) => {
    const project = await searched();
    expect(withFlag(project, "faster", "1").data.commit).toBe(project.git("rev-parse", "faster"));
  },
  "promote --squash": async ({ withFlag }) => {
    const project = await searched();
    const { data } = withFlag(project, "best");
    expect(project.git("log", "--format=%B", `main..${data.branch}`)).toBe(data.message.trim());
  },
  "promote --minimal": async ({ withFlag }) => {
    const project = await searched();
    expect(filesOn(project, withFlag(project, "1"))).toEqual(["src/report.sh"]);
  },
  "promote --without": async ({ withFlag }) => {
    const project = await signed([`${scoring(90)}; echo a > src/a.txt`, "echo QUERIES=30 > src/b.sh"], [], {
      "score.sh": FILES["score.sh"].replace("\necho", "\n[ ! -f src/b.sh ] || . ./src/b.sh\necho"),
    });
    await search(project, 2);
    expect(filesOn(project, withFlag(project, "1", "best"))).toEqual(["src/b.sh"]);
  },
  "setup begin --function": ({ withFlag }) => {
    const test = "import unittest, lists\nclass T(unittest.TestCase):\n    def test(self): lists.unique([4, 4])\n";
    const folder = functionProject({ "lists.py": UNIQUE.py, "test_lists.py": test });
    expect([errors(withFlag(folder, "lists.py:unique")), folder.read("auto/q1/calls.jsonl")]).toEqual([
      [],
      '{"0":[4,4]}\n',
    ]);
  },
  "setup begin --calls": ({ withFlag }) => {
    const folder = functionProject({ "lists.py": UNIQUE.py });
    withFlag(folder, "python3 -c 'import lists; lists.unique([7])'", "--function", "lists.py:unique");
    expect(folder.read("auto/q1/calls.jsonl")).toBe('{"0":[7]}\n');
  },
  "function score --profile": ({ withFlag }) =>
    expect(withFlag(thawFiles("function-calls-1"), "lists.py:unique", "timing.json").data.profile[0]).toMatch(
      /^\d+% in unique \(lists.py:1\)$/,
    ),
  "function score --python": startsPythonWith("timing.json"),
  "function compare --python": startsPythonWith(),
  "function repeat --python": startsPythonWith(),
  "scorer --compare": ({ withFlag, without }) =>
    expect([without, withFlag].map((call) => call(new Folder(), "js").data.name)).toEqual(["score.mjs", "compare.mjs"]),
  "promote --scorings": async ({ line }) =>
    expect((await searched()).run(...line("2", "1", "--minimal")).stderr).toContain("in at most 2 scorings"),

  "export --to": async ({ withFlag }) => {
    const project = await proven();
    expect(withFlag(project, "program").data.files).toContainEqual(expect.stringMatching(/program\.md$/));
  },
  "export --out": async ({ withFlag }) => {
    const project = await proven();
    withFlag(project, "elsewhere", "--to", "program");
    expect(project.has("elsewhere/program.md")).toBe(true);
  },

  "spec run --yes": givesConsent(solvable, ...SPEC_RUN),
  "spec run --worker": previews("worker", "codex some-model", "codex .*some-model"),
  "spec run --worker-command": previews("worker", "sh my-worker"),
  "spec run --skeptic": previews("skeptic", "codex some-model", "codex .*some-model"),
  "spec run --skeptic-command": previews("skeptic", "sh my-skeptic"),

  "agent screen --yes": givesConsent(withScorecard, "--role", "worker", ...COMPETENT),
  "agent screen --role": ({ withFlag }) =>
    expect(withFlag(withScorecard(), "skeptic", ...COMPETENT, "--yes").data.row).toMatchObject({ role: "skeptic" }),
  "agent screen --command": async ({ withFlag }) => {
    const { data } = withFlag(withScorecard(await proven()), scoring(90), "--role", "worker", "--plan", "--yes");
    expect(data.cases).toMatchObject(Array(3).fill({ outcome: "improved" }));
  },
  "agent screen --seed": ({ withFlag }) => {
    const { data } = withFlag(withScorecard(), "seed-0", "--role", "worker", ...COMPETENT, "--yes");
    expect(data.row).toMatchObject({ seed: "seed-0", replay: true });
  },

  "brief lint --set": ({ withFlag, without }) => {
    const folder = new Folder().write({
      "brief.md": briefOf(page(1, 'kind = "exists", file = "a"')).replace("Page 1", "Pack {{name}}"),
    });
    const size = ({ data }) => data.pages[0].characters;
    expect(size(withFlag(folder, `name=${"x".repeat(100)}`, "brief.md"))).toBeGreaterThan(
      size(without(folder, "brief.md")),
    );
  },
};
