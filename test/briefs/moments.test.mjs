import { expect, test } from "vitest";
import { Folder } from "../support/folder.ts";
import { briefOf, page } from "./support.mjs";

const brief = "brief.md";
const TASKS = 'kind = "tasks", file = "t.md"';
const moment = (id, body) => `### ${id}\n\n\`\`\`toml\n${body}\n\`\`\`\n\n`;
const NAME = moment("name", 'question = "What is it called?"\nwhy = "It is in every URL."');
const section = (...moments) => `## Owner moments\n\n${moments.join("")}`;
const asking = (named, prose) =>
  page(1, TASKS, "done", named && `owner_moments = [${named}]`).replace("The prose of page 1.", prose);
const step = (text, set) => new Folder().write({ [brief]: text }).call("step", { brief, set });
const lint = async (text) =>
  (await new Folder().write({ [brief]: text }).call("lintBrief", { file: brief })).diagnostics.map(
    ({ severity, message }) => `${severity}: ${message}`,
  );

test("a moment that a spine names is printed with the spine, and is whole in the JSON", async () => {
  const { text, data } = await step(briefOf(asking('"name"', "Go on.")) + section(NAME));
  expect(text).toContain('Owner: ask: "What is it called?", then wait for the answer. Why: It is in every URL.');
  expect(data.page.spine.owner_moments).toEqual([
    { id: "name", kind: "ask", wait: true, question: "What is it called?", why: "It is in every URL." },
  ]);
});

test.for([
  ['"reach"', "reach"],
  ["", "reach"],
  ['"Who calls"', "Who calls", "who-calls"],
  ['{ id = "Reach" }', "`reach`", "reach"],
])("a link prints the question once, below its paragraph (spine: %s)", async ([named, heading, anchor = heading]) => {
  const reach = moment(heading, 'question = "Who may call it?"\noptions = { all = "Anyone." }\nfollow_up = "Why?"');
  const { text, data } = await step(
    briefOf(asking(named, `First [ask](#${anchor}).\n\nThen [use it](#${anchor}).`)) + section(reach),
  );
  expect(data.page.prose).toBe(
    "First ask:\n\n> Who may call it?\n\n- **all**: Anyone.\n\nOnce they have answered:\n\n> Why?\n\nThen use it.",
  );
  expect(text).toContain("Owner: ask as above, then wait for the answer.\n");
});

test("a link in code, or to anything else, stays a link", async () => {
  const prose = "See [below](#notes), and write `[ask](#name)`.\n\n```md\nOne.\n\n[ask](#name)\n```";
  expect((await step(briefOf(asking('"name"', prose)) + section(NAME))).data.page.prose).toBe(prose);
});

test("a parameter fills a question, and any other slot stays as it was typed", async () => {
  const text =
    briefOf(asking('"name"', "[Ask](#name).")) + section(moment("name", 'question = "Is {{name}} {{other}}?"'));
  expect((await step(text, { name: "[x](#name)" })).data.page.prose).toBe("Ask:\n\n> Is [x](#name) {{other}}?");
});

test("the section is cut out wherever it stands, and the text round it is kept", async () => {
  const inside = `${section(NAME)}## Manners\n\nBe brief.`;
  const inPreamble = new Folder().write({
    [brief]: briefOf(asking('"name"', "Go on.")).replace("The preamble.", inside),
  });
  expect((await inPreamble.call("begin", { brief })).data.preamble).toBe("# Ours\n\n## Manners\n\nBe brief.");
  expect((await step(briefOf(asking('"name"', `Go on.\n\n${inside}`)))).data.page.prose).toBe(
    "Go on.\n\n## Manners\n\nBe brief.",
  );
});

test.for([
  "Ask before you delete.",
  moment("Config", 'ask_first = ["delete"]').trim(),
  moment("Survey", 'question = "Tea?"\nwait = "a day"').trim(),
])("a heading of that name over %j is prose", async (body) => {
  const prose = `Go on.\n\n## Owner moments\n\n${body}`;
  const text = briefOf(asking('"Ask before you delete."', prose));
  expect([(await step(text)).data.page.prose, await lint(text)]).toEqual([prose, []]);
});

test("an id that is not defined is no sentence, and lint warns of it", async () => {
  const text = briefOf(asking('"model-selection"', "Go on.")) + section(NAME);
  expect((await step(text)).text).toContain(
    "Owner: turn to the owner here; this brief calls the moment `model-selection`",
  );
  expect(await lint(text)).toEqual([
    "warning: The moment `model-selection` is not defined, so the page cannot say what to ask.",
  ]);
});

test.for([
  [NAME, "error: The moment `name` is defined twice."],
  [moment("b", 'qestion = "Why?"'), "error: The moment `b` has no `question`; `qestion` may be a slip for it."],
  [moment("b", 'question = "Why?"\noptions = 5'), "error: `options` has the wrong shape."],
])("a broken definition is an error: %j", async ([other, expected]) => {
  expect(await lint(briefOf(asking('"name"', "Go on.")) + section(NAME, other))).toEqual([expected]);
});

test("options may be a plain list of answers", async () => {
  const listed = moment("name", 'question = "Which?"\noptions = ["pay", "billing"]');
  const { data } = await step(briefOf(asking("'Name'", "Go on.")) + section(listed));
  expect(data.page.spine.owner_moments).toMatchObject([{ question: "Which?", options: ["pay", "billing"] }]);
});
