import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { Folder } from "../support/folder.ts";
import { briefOf, page } from "./support.mjs";

async function judged(check, files, options) {
  const result = await new Folder()
    .write({ "brief.md": briefOf(page(1, check)), ...files })
    .done({ brief: "brief.md", ...options });
  return `${result.data.plans?.[0].steps[0].state}: ${result.diagnostics.map(({ message }) => message).join(" ")}`;
}

const BODY = "We refuse input that could mean two things.";
const FILE = 'kind = "file", file = "a.md"';
const SECTIONS = 'kind = "sections", file = "a.md"';
const TASKS = 'kind = "tasks", file = "a.md"';
const value = (file, more = "") => `kind = "value", file = "${file}", path = "jobs.test"${more}`;
const SKELETON = {
  "skeleton/a.md":
    "# Title\n\n<!-- Say what this project is for, in your own words. -->\n\nOur aim is <<the one thing that it must do well>> today.\n\n- Owner:\n- Since:\n- Status:\n- Links:\n- Notes:\n",
};

test.for([
  [FILE, { "a.md": BODY }],
  [FILE, { "a.md": "这个项目拒绝任何可能有两种含义的输入。" }],
  [FILE, { "a.md": Buffer.from(`\ufeff${BODY}\r\n`, "utf16le") }],
  [FILE, { "a.md": `${BODY}\n\n\`\`\`\n<<example>>\n\`\`\`` }],
  [FILE, { ...SKELETON, "a.md": `Our aim is this: ${BODY}` }],
  ['kind = "file", file = "a.py"', { "a.py": "def add(a, b):\n\n        return a + b + offset" }],
  ['kind = "file", file = "**/*.md"', { ...SKELETON, "x/y/a.md": BODY, "node_modules/b.md": "" }],
  ['kind = "file", file = "d/*.md", any_file = true', { "d/a.md": BODY, "d/b.md": "" }],
  [`${SECTIONS}, named = ["Where to start"]`, { "a.md": `### 1. **where to start**:\n${BODY}` }],
  [`${SECTIONS}, at_least = 2`, { "a.md": `# A\n${BODY}\n# B\n${BODY}` }],
  [TASKS, { "a.md": "1. [x] a\n   - [X] b\n- [link](x)\n\n```\n- [ ] example\n```\n<!--\n- [ ] old\n-->" }],
  [value("a.json"), { "a.json": '{"jobs": {"test": false}}' }],
  [value("a.json"), { "a.json": '{"jobs.test": 0}' }],
  [value("a.yml", ", equals = [1, 2]"), { "a.yml": "jobs:\n  test: [1, 2]" }],
  [value("a.toml", ', one_of = ["a", "b"]'), { "a.toml": 'jobs.test = "b"' }],
  ['kind = "matches", file = "a", pattern = "(?i)^two$"', { a: "one\r\nTWO\r\n" }],
  ['kind = "matches", file = "a", pattern = "TODO", absent = true', { a: "fine" }],
  [`kind = "any", of = [{ kind = "command", run = "exit 1" }, { ${TASKS} }]`, { "a.md": "- [x] a" }],
])("%s holds (%#)", async ([check, files]) => expect(await judged(check, files)).toBe("proven: "));

test.for([
  [FILE, {}, /does not exist/],
  [
    FILE,
    { "a.md": `---\ntitle: ${BODY}\n---\n# ${BODY}\n<!-- ${BODY} -->\n~~~\n${BODY}\n~~~\n\n    ${BODY}` },
    /0 words/,
  ],
  [FILE, { "a.md": "TBD TBD TBD TBD TBD\n\nTODO write down all the things later" }, /0 words/],
  [FILE, { "a.md": `${BODY} \`<<more>>\`` }, /blank `<<more>>`/],
  [`${FILE}, min_words = 9`, { "a.md": BODY }, /8 words.*needs 9/],
  [FILE, { ...SKELETON, "a.md": SKELETON["skeleton/a.md"].replace(/<<|>>|<!--|-->/g, "") }, /0 words/],
  [FILE, { ...SKELETON, "a.md": SKELETON["skeleton/a.md"].replace(/<<.*>>/, "") }, /0 words/],
  [FILE, { ...SKELETON, "a.md": "Say what this\nproject is for, in\nyour own words. Done." }, /1 word/],
  ['kind = "file", file = "a.py"', { "a.py": `# ${BODY}` }, /0 words/],
  ['kind = "file", file = "d/*.md"', { "d/a.md": BODY, "d/b.md": "" }, /0 words/],
  ['kind = "file", file = "d/*.md"', {}, /No file matches/],
  [`${FILE}, if_present = true`, { "a.md": "ab\0" }, /NUL/],
  [`${FILE}, if_present = true`, { "a.md/inner": "" }, /not a file/],
  [`${SECTIONS}, named = ["A"]`, { "a.md": `## A\n### B\n${BODY}` }, /`A` has 0 words/],
  [`${SECTIONS}, named = ["Boundary"]`, { "a.md": `## Boundry\n${BODY}` }, /no section `Boundary`/],
  [`${SECTIONS}, at_least = 2`, { "a.md": `# Title\n${BODY}\n## A\n${BODY}` }, /1 section with/],
  [TASKS, { "a.md": "- a" }, /no tasks/],
  ...["-[ ] b", "- **[ ]** b", "- \\[ ] b", "  a. [ ] b", "• [ ] b", "[ ] b"].map((line) => [
    TASKS,
    { "a.md": `- [x] a\n${line}` },
    /`b` is open/,
  ]),
  [TASKS, { "a.md": "- [x] <<task>>" }, /is open/],
  [
    FILE,
    {
      "a.md": `+++\ntitle = "${BODY}"\n+++\n<h1>${BODY}</h1>\n\n[//]: # (${BODY})\n\n| One | Two |\n|---|---|\n\n**Owner:** TBD\nPurpose: TODO`,
    },
    /0 words/,
  ],
  [`${SECTIONS}, at_least = 2`, { "a.md": `## A\n${BODY}\n## A\n${BODY}` }, /1 section with/],
  ['kind = "matches", file = "a", pattern = \'\\p{L}\', absent = true', { a: "é" }, /forbidden/],
  [TASKS, { "a.md": "- [x] a\n        - [ ] deep" }, /`deep` is open/],
  [TASKS, { "a.md": "- [x] a\n> 1) [~] half" }, /`half` is open/],
  [TASKS, { "a.md": "- [x] a\n```\n- [ ] hidden" }, /never closes/],
  [value("a.yml"), { "a.yml": "jobs:\n  test:" }, /not set/],
  [value("a.yml"), { "a.yml": "jobs: &a\n  test: [*a]" }, /not set/],
  [value("a.toml"), { "a.toml": 'jobs.test = "<<command>>"' }, /not set/],
  [
    value("a.toml"),
    { "a.toml": 'jobs.test = "your command"', "skeleton/a.toml": 'jobs.test = "<<your command>>"' },
    /skeleton's/,
  ],
  [value("a.json", ", equals = 1"), { "a.json": '{"jobs": {"test": "1"}}' }, /is `"1"`/],
  [value("a.json"), { "a.json": "{" }, /not valid JSON/],
  ['kind = "matches", file = "a", pattern = "x"', { a: "" }, /Nothing in it/],
  ['kind = "matches", file = "a", pattern = "x", absent = true', {}, /does not exist/],
  [
    'kind = "matches", file = "a", pattern = "^(a+)+$", absent = true',
    { a: `${"a".repeat(80)}!` },
    /longer than the limit/,
  ],
  [`kind = "any", of = [{ ${FILE}, if_present = true }, { kind = "tasks", file = "b.md" }]`, {}, /None of these/],
])("%s fails (%#)", async ([check, files, cause]) =>
  expect(await judged(check, files)).toMatch(new RegExp(`^unmet: .*(${cause.source})`, "s")),
);

test("a command waits for --live, and then is judged by its exit code and its limit", async () => {
  expect(await judged('kind = "command", run = "true"')).toMatch(/^waiting: .*--live/);
  expect(await judged('kind = "command", run = "test -f brief.md"', {}, { live: true })).toBe("proven: ");
  expect(await judged('kind = "command", run = "echo broken; exit 3"', {}, { live: true })).toMatch(
    /^unmet: .*code 3.\nbroken/,
  );
  expect(await judged('kind = "command", run = "sleep 600", timeout_seconds = 0.1', {}, { live: true })).toMatch(
    /^unmet: .*time limit/,
  );
});

test("a link that leads outside, or nowhere, fails even with if_present", async () => {
  for (const target of [new Folder().write({ "a.md": BODY }).at("a.md"), "gone"]) {
    const project = new Folder().write({ "brief.md": briefOf(page(1, `${FILE}, if_present = true`)) });
    symlinkSync(target, project.at("a.md"));
    expect((await project.done({ brief: "brief.md" })).data.plans[0].steps[0].state).toBe("unmet");
  }
});
