import { expect, test } from "vitest";
import { describeDiagnostic } from "../../src/core/diagnostic.ts";
import { findCheck, PAGE_CHECKS } from "../../src/wizard/checks/all.ts";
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

async function section(id) {
  const { holds, story } = EXAMPLES[id];
  const { text, result } = await failing(id);
  // The record, the review and the stamp differ from run to run, so only the samples' line is ever shown.
  const shownOf = (plan) =>
    plan
      .replace(/```toml.*?```/gs, (record) => (id === "baseline-scored" ? record.match(/^queries = .*/m)[0] : ""))
      .split("\n")
      .filter((line) => line && !/^(## Probes|approved|- (reviewed|verdict))/.test(line));
  const [good, bad] = [(await proven()).read(), text].map(shownOf);
  const own = (lines, others) => lines.filter((line) => !others.includes(line));
  const [fails, passes] = [own(bad, good), own(good, bad)];
  const block = (label, lines, none) =>
    `${label}:${lines.length > 0 ? `\n\n\`\`\`text\n${lines.join("\n")}\n\`\`\`` : ` ${none}`}`;
  const shown = fails.length + passes.length > 0 && id !== "approval";
  return [
    `### \`${id}\``,
    holds + (findCheck(id)?.overrules ? " The owner may overrule it." : ""),
    story && `Example: ${story}`,
    shown && block("Fails", fails, "without the line below."),
    shown && block("Passes", passes, "without that line."),
    `\`\`\`text\n${describeDiagnostic(result.diagnostics.find(({ check }) => check === id))}\n\`\`\``,
  ];
}

const INTRODUCTION = `# Checks

<!-- Written by test/checks/each-check.test.mjs from test/checks/examples.mjs. To update: npx vitest run -u each-check -->

These are the tests that Holdshort makes of a plan, as distinct from the plan's own checks of a score.

\`setup done\` derives each afresh, and reports all problems at once. It reports causes only: a check whose input
is missing or in dispute waits, and prints nothing. Each example below is a change to [the sample plan](plan.md#example),
with the message that it really gives.

Seven checks can be wrong about a sound plan, such as one that starts from a stub. The owner, and nobody else, may
overrule those with \`holdshort guide "<why>" --overrides <check>\`. \`done\` then warns, with their sentence. The override
lapses when what it overruled changes.`;

test("docs/checks.md shows these examples", async () => {
  const groups = [
    ...wizardBrief().pages.map(({ step, title, spine }) => [`Step ${step}: ${title}`, spine.checks]),
    ["Without a page", PAGELESS],
  ];
  const parts = [INTRODUCTION];
  for (const [title, ids] of groups) {
    parts.push(`## ${title}`);
    for (const id of ids) parts.push(...(await section(id)));
  }
  await expect(`${parts.filter(Boolean).join("\n\n")}\n`).toMatchFileSnapshot("../../docs/checks.md");
});
