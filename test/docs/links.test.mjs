import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { renderMarkdown } from "../support/render-markdown.ts";

const below = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const PAGES = [...readdirSync("."), ...below("docs"), ...below("examples")].filter((path) => path.endsWith(".md"));

const found = (page, pattern) =>
  [...renderMarkdown(readFileSync(page, "utf8")).matchAll(pattern)].map(([, text]) => text);
const linksIn = (page) => found(page, /<a href="([^"]*)"/g).filter((link) => !/^[a-z]+:/.test(link));

/** The anchors that a code host makes of a page's headings. */
const anchorsIn = (page) =>
  found(page, /<h\d>(.*?)<\/h\d>/g).map((heading) =>
    heading
      .replace(/<.*?>|&\w+;|[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-")
      .toLowerCase(),
  );

function resolves(page, link) {
  const [file, anchor] = link.split("#");
  const target = file ? join(dirname(page), file) : page;
  return existsSync(target) && (!anchor || anchorsIn(target).includes(anchor));
}

test.for(PAGES)("each relative link in %s leads to a file, and to a heading in it", (page) => {
  expect(linksIn(page).filter((link) => !resolves(page, link))).toEqual([]);
});

test("the README links to every page of the manual", () => {
  expect(linksIn("README.md")).toEqual(expect.arrayContaining(below("docs")));
});
