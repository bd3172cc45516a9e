import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { errors, Folder, warnings } from "../support/folder.ts";
import { draft } from "../support/sample.ts";
import { briefOf, page } from "./support.mjs";

const brief = "our brief.md";
const TASKS = 'kind = "tasks", file = "t.md"';
const using = (...pages) => new Folder().write({ [brief]: briefOf(...pages) });
const states = ({ data }) => data.plans[0].steps.map(({ step, state }) => `${step} ${state}`);

test("pages are served in the file's order, without git, and next always leads on", () => {
  const project = using(
    page(7, 'kind = "command", run = "touch ran"', "step 0"),
    page(0, "", "step 3"),
    page(3, TASKS),
  );
  project.env.PATH = "/nowhere";
  const done = () => project.json("setup", "done", "--brief", brief);
  expect(states(done())).toEqual(["7 waiting", "0 unchecked", "3 unmet"]);
  expect(project.json("setup", "begin", "--brief", brief).data).toMatchObject({
    preamble: "# Ours\n\nThe preamble.",
    page: { step: 7 },
  });
  project.env = {};
  expect(done().next).toBe("holdshort setup step 3 --brief 'our brief.md'");
  project.write({ "t.md": "- [x] a" });
  expect([project.json("setup", "step", "--brief", brief).data.page.step, project.has("ran")]).toEqual([0, false]);
  expect(project.shell(done().next)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Passed: 2 of 3 pages proven.\n\nThen stop."),
  });
});

test("nothing proven is no pass", async () => {
  const result = await using(page(1, "", "step 2"), page(2, `${TASKS}, if_present = true`)).done({ brief });
  expect([states(result), errors(result), result.exitCode]).toEqual([
    ["1 unchecked", "2 not-applicable"],
    ["nothing-proven"],
    1,
  ]);
});

test("another tool's brief is served whole", async () => {
  const foreign = 'owner_moments = ["Ask for the name."]\nestimated_minutes = 5\n[hints]\ntone = "warm"';
  const text = briefOf(
    page(0, "", "x", foreign).replace("holdshort setup x", "Run other-tool next"),
    page(1, TASKS),
  ).replace("page 0.", "page 0.\n\n## Notes\n\n### Step 9: not a page");
  const served = await new Folder()
    .write({ [brief]: text.replaceAll("\n", "\r\n").replaceAll(" = ", "\u00a0= ") })
    .call("step", { brief, step: 0 });
  for (const part of [
    "Ask for the name.",
    "estimated_minutes: 5",
    "tone: warm",
    "Step 9: not a page",
    "Run other-tool next",
  ])
    expect(served.text).toContain(part);
  expect(served.next).toBe("holdshort setup step 1 --brief 'our brief.md'");
});

test("begin lays the skeleton, never overwriting, and never through a link to outside", async () => {
  const project = using(page(1, TASKS)).write({ "skeleton/t.md": "laid", "skeleton/d/.new": "laid", "t.md": "mine" });
  const linked = project.copy();
  await project.call("begin", { brief });
  expect([project.read("t.md"), project.read("d/.new")]).toEqual(["mine", "laid"]);
  const outside = new Folder();
  symlinkSync(outside.path, linked.at("d"));
  expect([(await linked.call("begin", { brief })).exitCode, outside.contents()]).toEqual([2, {}]);
});

test("a copy of the wizard's brief judges the plan as the wizard does", async () => {
  // Only the wizard leaves out the page of probes for a plan that has no such section.
  const project = draft([["## Guidance", "## Probes\n\n## Guidance"]]);
  const options = { brief: resolve("templates/setup/instructions.md") };
  expect(states(await project.done(options))).toEqual(states(await project.done()));
  expect(errors(await new Folder().done(options))).toEqual(["plan"]);
});

test("the documented kind of one's own works, and is validated like ours", async () => {
  const [, source] = readFileSync("docs/library.md", "utf8").match(/```js\n(const maxLines.*?\n};)/s);
  const kinds = [new Function(`${source}; return maxLines;`)()];
  const project = using(page(1, 'kind = "max-lines", file = "a", limit = 2'));
  const verdicts = [];
  for (const files of [{}, { a: "1\n2\n3" }, { a: "1" }])
    verdicts.push(errors(await project.write(files).done({ brief, kinds })));
  expect(verdicts).toEqual([["max-lines"], ["max-lines"], []]);
  expect((await project.done({ brief })).exitCode).toBe(2);
  expect((await using(page(1, 'kind = "max-lines", file = "a"')).done({ brief, kinds })).text).toContain(
    "needs `limit`",
  );
});

test("the project-docs example refuses its skeleton, with or without markers, and passes real work", async () => {
  const project = new Folder();
  const options = { brief: resolve("examples/project-docs/brief.md") };
  expect((await project.call("begin", options)).text).toContain("and ask:\n\n> These three choices seem deliberate.");
  const unmet = [1, 2, 3, 4].map((step) => `${step} unmet`);
  expect(states(await project.done(options))).toEqual(unmet);
  for (const name of ["AGENTS.md", "docs/principles.md"])
    project.write({ [name]: project.read(name).replace(/<<|>>|<!--|-->/g, "") });
  expect(states(await project.done(options))).toEqual(unmet);
  const sections = (...names) =>
    names
      .map(
        (name) =>
          `## ${name}\n\nThe ledger is only ever appended to, so a reader can trust each whole line that it finds there.\n`,
      )
      .join("\n");
  project.write({
    "AGENTS.md": sections("Pitch", "Conventions"),
    "docs/principles.md": sections("Append", "Refuse", "Derive"),
    "docs/jobs.toml": '[test]\nnot_applicable = "Only prose."',
    "docs/subsystems/ledger.md": sections("Where to start", "Boundary", "Invariant"),
  });
  expect(await project.done(options)).toMatchObject({
    ok: true,
    text: expect.stringContaining("AGENTS.md:\n> The ledger"),
  });
});

test("a stored brief still opens whole", async () => {
  const project = new Folder();
  cpSync("test/frozen/brief-1", project.path, { recursive: true });
  expect(states(await project.done({ brief: "brief.md", live: true }))).toEqual([
    "0 proven",
    "2 proven",
    "1 not-applicable",
    "3 unchecked",
  ]);
});

test("so does one with parameters, moments and a quotation", async () => {
  const project = new Folder();
  cpSync("test/frozen/brief-2", project.path, { recursive: true });
  const options = { brief: "brief.md", live: true, set: { name: "pay" } };
  const result = await project.done(options);
  expect(states(result)).toEqual(["1 unchecked", "2 proven", "3 proven", "4 proven"]);
  expect(result.data.closing).toContain("> It takes card payments for the shop.");
  const fresh = { ...options, set: { name: "mail" } };
  expect((await project.call("begin", fresh)).data.page.prose).toContain("> Who may call mail?");
  expect(states(await project.done(fresh))).toEqual(["1 unchecked", "2 unmet", "3 unmet", "4 unmet"]);
});

describe("lint", () => {
  test.for([
    ["a spine that is not TOML", [page(1, TASKS).replace('["Do it."]', "Do it")], 8, /not valid TOML/, 2],
    ["no spine", ["## Step 1 — Bare\n"], 5, /no spine/, 2],
    ["a required key mistyped", [page(1, TASKS).replace("must_do", "mustdo")], 8, /slip/, 2],
    [
      "an unknown kind",
      [
        page(1, TASKS, "done", "").replace(
          /checks = .*/,
          '[[checks]]\nkind = "tasks"\nfile = "a"\n[[checks]]\nkind = "task"',
        ),
      ],
      15,
      /kind `task`/,
      2,
    ],
    ["a check's key mistyped", [page(1, 'kind = "file", file = "a", min_word = 3')], 11, /no key `min_word`/, 2],
    ["a check that cannot fail", [page(1, 'kind = "sections", file = "a", named = []')], 11, /cannot be used/, 2],
    [
      "a path that leads outside",
      [page(1, 'kind = "any", of = [{ kind = "file", file = "a/../../b" }]')],
      11,
      /outside/,
      2,
    ],
    ["a bad pattern", [page(1, 'kind = "matches", file = "a", pattern = "("')], 11, /Invalid regular/, 2],
    ["another dialect's pattern", [page(1, 'kind = "matches", file = "a", pattern = \'\\Aa\'')], 11, /dialect/, 2],
    ["a heading that starts no page", [page(1, TASKS), page("1b", TASKS)], 17, /does not start a page/, 2],
    ["a fence that swallows a page", [`${page(1, TASKS)}\`\`\`sh`, page(2, TASKS)], 16, /does not close/, 2],
    ["`checks` mistyped", [page(1, TASKS).replace("checks", "check")], 11, /slip for `checks`/, 2],
    [
      "`checks` under a table",
      [page(1, TASKS).replace("checks", "[[owner_moments]]\nchecks")],
      12,
      /below the table/,
      2,
    ],
    ["a repeated step", [page(1, TASKS), page(1, TASKS)], 17, /appears twice/, 2],
    ["an optional key mistyped", [page(1, TASKS, "done", "what_not_todo = []")], 12, /slip for `what_not_to_do`/, 1],
    ["a next step that is not there", [page(1, TASKS, "step 4")], 10, /leads nowhere/, 1],
    ["a circle", [page(1, TASKS, "step 2"), page(2, TASKS, "step 1")], 22, /circle/, 1],
    ["over 256 KiB", [page(1, TASKS), "x".repeat(270_000)], undefined, /limit is 256 KiB/, 2],
  ])("%s", async ([, pages, line, cause, doneExit]) => {
    const project = using(...pages);
    const { exitCode, diagnostics } = await project.call("lintBrief", { file: brief });
    expect([exitCode, diagnostics.map((d) => [d.line, d.message])]).toEqual([
      1,
      [[line, expect.stringMatching(cause)]],
    ]);
    expect((await project.done({ brief })).exitCode).toBe(doneExit);
  });

  test("size and no check are warnings, and the size is what step prints", async () => {
    const project = using(page(1, "") + "word ".repeat(500));
    const result = await project.call("lintBrief", { file: brief });
    expect([result.exitCode, warnings(result).length]).toEqual([0, 2]);
    expect(result.data.pages[0].characters).toBe((await project.call("step", { brief })).text.length);
  });

  test.for(["templates/setup/instructions.md", "templates/brief.md", "examples/project-docs/brief.md"])(
    "%s is clean",
    (file) => {
      expect(new Folder(process.cwd()).json("brief", "lint", file)).toMatchObject({ exitCode: 0, diagnostics: [] });
    },
  );
});

test("brief new writes one that works, once", () => {
  const project = new Folder();
  expect(project.shell(project.json("brief", "new", brief).next).stdout).toContain("## Step 1");
  project.write({
    "NOTES.md":
      "## Pitch\n\nA small tool that tells owners whether their overnight plan is sound.\n\n- [x] Write the pitch.",
  });
  expect(project.run("setup", "done", "--brief", brief).status).toBe(0);
  expect([project.write({ [brief]: "mine" }).run("brief", "new", brief).status, project.read(brief)]).toEqual([
    2,
    "mine",
  ]);
});
