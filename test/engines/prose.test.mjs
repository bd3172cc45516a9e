import { expect, test } from "vitest";
import { parsePlan } from "../../src/plan/plan.ts";
import { errors } from "../support/folder.ts";
import { proven, repository } from "../support/sample.ts";

async function imported(file, files) {
  const project = repository().write(files);
  const result = await project.call("importPlan", { file });
  return { result, plan: result.ok && parsePlan(project.read()), project };
}

const SESSION = `# Autoresearch: fewer queries

## Objective
Make the report with fewer queries.

## Metrics
- **Secondary**: rows (higher is better)
- **Primary**: queries (count, lower is better)

## How to Run
\`./autoresearch.sh\` prints the metrics.

## Files in Scope
- \`src/report.sh\` — the report, which reads \`data/a.csv\`
- src/more.sh, lib/

## Off Limits
- \`score.sh\`

## Constraints
- Add no dependency.

## What's Been Tried
- A cache did not help.

## Notes
Be kind.
`;

test.for([SESSION, SESSION.replaceAll("\n", "\r\n")])("a session's file becomes a draft with blanks", async (text) => {
  const { plan, result, project } = await imported("autoresearch.md", {
    "autoresearch.md": text,
    "autoresearch.checks.sh": "",
  });
  expect(plan).toMatchObject({
    goal: "Make the report with fewer queries.",
    objective: { address: "queries", direction: "min" },
    settings: {
      editable: ["src/report.sh", "src/more.sh", "lib"],
      scorer: "bash autoresearch.sh",
      test: "bash autoresearch.checks.sh",
    },
    constraints: expect.stringMatching(/Add no dependency.*Off limits: `score.sh`/s),
    guidance: { remarks: [expect.stringContaining("A cache did not help.")] },
  });
  expect(result.data.lost).toEqual(["the section Notes"]);
  expect(errors(await project.done())).toContain("null");
});

test("a program.md is read from its prose", async () => {
  const program = `# research\n\n## Experimentation\n\nYou launch it simply as: \`uv run train.py\`.

**What you CAN do:**\n- Modify \`train.py\` — this is the only file you edit.

**What you CANNOT do:**\n- Install new packages.

**The goal is simple: get the lowest val_bpb.** Everything else is fair.\n`;
  expect((await imported("program.md", { "program.md": program })).plan).toMatchObject({
    goal: "Get the lowest val_bpb.",
    objective: { address: "val_bpb", direction: "min" },
    settings: { editable: ["train.py"], scorer: "uv run train.py" },
    constraints: expect.stringContaining("Not allowed: Install new packages."),
  });
});

test("a prompt under .auto is about the folder above, and is scored by the script beside it", async () => {
  const project = await proven();
  await project.call("exportPlan", { to: "pi" });
  const files = { ".auto/prompt.md": project.read(".auto/prompt.md"), ".auto/measure.sh": "" };
  expect((await imported(".auto/prompt.md", files)).plan).toMatchObject({
    objective: { address: "queries", direction: "min" },
    settings: { repo: ".", editable: ["src"], scorer: expect.stringContaining("bash .auto/measure.sh") },
  });
});

test("any other Markdown is refused, and no plan is left", async () => {
  const { result, project } = await imported("README.md", { "README.md": "# Demo\n\nIt makes reports.\n" });
  expect([result.text, project.has("auto")]).toEqual([expect.stringContaining("names no metric"), false]);
});
