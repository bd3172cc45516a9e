import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { wizardBrief } from "../../src/wizard/templates.ts";
import { renderMarkdown } from "../support/render-markdown.ts";

test("the pages lead one to the next, and ask three times and seek approval twice", () => {
  const { pages } = wizardBrief();
  expect(pages.map(({ spine }) => spine.next_action)).toEqual([
    ...[2, 3, 4, 5, 6, 7, 8, 9].map((n) => `holdshort setup step ${n}`),
    "holdshort setup done --probed",
  ]);
  expect(pages.flatMap(({ id, spine }) => (spine.owner_moments ?? []).map(({ kind }) => `${id} ${kind}`))).toEqual([
    "frame ask",
    "null approve",
    "harness ask",
    "objective ask",
    "settings inform",
    "probe approve",
  ]);
});

test.for(["instructions.md", "plan.md", "roles/checks.md"])("rendered, %s loses no blank", (name) => {
  const source = readFileSync(`templates/setup/${name}`, "utf8").replace(/^---\n.*?\n---\n/s, "");
  const html = renderMarkdown(source);
  expect(html.match(/&lt;&lt;[^&]+&gt;&gt;/g).length).toBe(source.match(/<<[^>]+>>/g).length);
});
