import { expect, test } from "vitest";
import { describeDiagnostic } from "../../src/core/diagnostic.ts";
import { findCheck, PAGE_CHECKS } from "../../src/wizard/checks/find-check.ts";
import { wizardBrief } from "../../src/wizard/templates.ts";
import { errors, warnings } from "../support/folder.ts";
import { proven } from "../support/sample.ts";
import { EXAMPLES } from "./examples.mjs";

const PAGELESS = ["plan", "baseline-reproduces", "approval"];
const pageOf = (id) => wizardBrief().pages.find(({ spine }) => spine.checks.includes(id));

const runs = new Map();
function failing(id) {
  const run = async ({ edits, files, after, flags }) => {
    const project = await proven(edits, files?.());
    await after?.(project);
    return { project, text: project.read(), result: await project.done(flags) };
  };
  if (!runs.has(id)) runs.set(id, run(EXAMPLES[id]));
  return runs.get(id);
}

test("each check has an example and, but for three, exactly one page", () => {
  const onPages = wizardBrief().pages.flatMap(({ spine }) => spine.checks);
  expect(onPages.toSorted()).toEqual(PAGE_CHECKS.map(({ id }) => id).toSorted());
  expect(Object.keys(EXAMPLES).toSorted()).toEqual([...onPages, ...PAGELESS].toSorted());
});

test.for(Object.keys(EXAMPLES))("%s alone refuses its failing example, and passes the other", async (id) => {
  const { project, result } = await failing(id);
  if (EXAMPLES[id].warnsOnly) {
    expect([result.exitCode, warnings(result), warnings(await (await proven()).done())]).toEqual([0, [id], []]);
    return;
  }
  expect(errors(result)).toEqual([id]);
  expect(result.exitCode).toBe(1);
  expect(result.diagnostics.find(({ check }) => check === id)).toMatchObject({
    file: "auto/q1/plan.md",
    line: expect.any(Number),
  });
  const remedy = { plan: "setup step 1", "baseline-reproduces": "baseline", approval: "approve" }[id];
  expect(result.next).toBe(`holdshort ${remedy ?? `setup step ${pageOf(id).step}`}`);

  const { mend, flags } = EXAMPLES[id];
  await mend?.(project);
  const passing = await (mend ? project : await proven()).done(flags);
  expect([passing.exitCode, errors(passing), passing.next]).toEqual([0, [], null]);
});

test.for(Object.keys(EXAMPLES))("%s says what is wrong with its failing example, and how to mend it", async (id) => {
  const { text, result } = await failing(id);
  // The record, the review and the stamp differ from run to run, so only the samples' line is ever shown.
  const shownOf = (plan) =>
    plan
      .replace(/```toml.*?```/gs, (record) => (id === "baseline-scored" ? record.match(/^queries = .*/m)[0] : ""))
      .split("\n")
      .filter((line) => line && !/^(## Probes|approved|- (reviewed|verdict))/.test(line));
  const [good, bad] = [(await proven()).read(), text].map(shownOf);
  const own = (label, lines, others) =>
    lines.filter((line) => !others.includes(line)).map((line) => `${label}: ${line}`);
  const shown = [
    EXAMPLES[id].story,
    ...own("fails", bad, good),
    ...own("passes", good, bad),
    describeDiagnostic(result.diagnostics.find(({ check }) => check === id)),
  ];
  expect(shown.filter(Boolean).join("\n")).toMatchSnapshot();
});

const INTRODUCTION = `# Checks

<!-- Written by test/checks/each-check.slow.test.mjs. To update: npx vitest run each-check -u -->

These are the tests that \`setup done\` makes of a plan. When one fails, its message says where and how to mend it.

A few checks can be wrong about a sound plan, such as one that starts from a stub. The owner may overrule those with
\`holdshort guide "<why>" --overrides <check>\`, which turns the error into a warning. The override lapses when the thing
that it overruled changes.

| Page | Check | It holds when |
|---|---|---|`;

test("docs/checks.md has a row for each check", async () => {
  const rows = [...wizardBrief().pages.flatMap(({ spine }) => spine.checks), ...PAGELESS].map((id) => {
    const override = findCheck(id)?.overrules ? " *The owner may overrule it.*" : "";
    return `| ${pageOf(id)?.step ?? "none"} | \`${id}\` | ${EXAMPLES[id].holds}${override} |`;
  });
  await expect(`${[INTRODUCTION, ...rows].join("\n")}\n`).toMatchFileSnapshot("../../docs/checks.md");
});
