import { expect, test } from "vitest";
import { Folder } from "../support/folder.ts";
import { briefOf, page } from "./support.mjs";

const brief = "brief.md";
const using = (file, closing, files) =>
  new Folder().write({
    [brief]: briefOf(page(1, `kind = "sections", file = "${file}", named = ["Pitch"]`)).replace("Then stop.", closing),
    ...files,
  });
const PITCH = "It tells owners whether a plan is sound.";
const closingOf = async (project, set) => (await project.done({ brief, set })).data.closing;

test("a section is quoted with its subsections, as text", async () => {
  const notes = `# Notes\n\n## Pitch\n\n<!-- A hint. -->\n${PITCH}\n\n### Try\n\n\`holdshort setup done\` {{name}}\n\n## Other\n\nNot this.\n`;
  const project = using("{{name}}.md", "Tell them:\n\n![[{{name}}.md#pitch]]\n\nThen stop.", {
    "[a].md": notes.replaceAll("\n", "\r\n"),
  });
  const { text, data } = await project.done({ brief, set: { name: "[a]" } });
  const closing = `Tell them:\n\npitch, from [a].md:\n> ${PITCH}\n>\n> ### Try\n>\n> \`holdshort setup done\` {{name}}\n\nThen stop.`;
  expect([data.closing, text.endsWith(closing)]).toEqual([closing, true]);
});

test("a glob quotes each file that is proven, and no other", async () => {
  const project = using("docs/*.md", "![[docs/*.md#Pitch]]\n![[docs/a.md#Gone]]\n![[private.md#Pitch]]", {
    "docs/a.md": `## Pitch\n\n${PITCH}`,
    "docs/b.md": "## Pitch\n\nTBD",
    "private.md": "## Pitch\n\nNo check reads this file at all.",
  });
  expect((await closingOf(project)).split("\n\n")).toEqual([
    `Pitch, from docs/a.md:\n> ${PITCH}`,
    "(docs/a.md has no section `Gone` to quote.)",
    "(`Pitch` is not quoted, since private.md is not proven.)",
  ]);
  expect((await project.call("lintBrief", { file: brief })).diagnostics).toMatchObject([
    { severity: "warning", message: "The stop conditions quote `private.md`, but no check reads that file." },
  ]);
});

test("a long section is cut, and an example of a quotation stays one", async () => {
  const example = "```md\n![[a.md#Pitch]]\n```\n\nWrite `![[a.md#Pitch]]`.";
  const files = { "a.md": `## Pitch\n\n${`${PITCH} `.repeat(200)}` };
  expect(await closingOf(using("a.md", example, files))).toBe(example);
  expect(await closingOf(using("a.md", "![[a.md#Pitch]]", files))).toMatch(/^Pitch, from a\.md:\n> .{1999}…$/);
});
