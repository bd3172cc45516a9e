import { expect, test } from "vitest";
import { Folder } from "../support/folder.ts";
import { briefOf, page } from "./support.mjs";

const brief = "brief.md";
const DONE = 'kind = "tasks", file = "t.md"';
const UNDONE = 'kind = "tasks", file = "missing.md"';
const done = (...pages) => new Folder().write({ [brief]: briefOf(...pages), "t.md": "- [x] It.\n" }).done({ brief });
const second = (title) => page(2, UNDONE).replace("## Step 2 — Page 2", title);

test.for([
  "##Step 2 — Ship",
  "**Step 2: Ship**",
  "Step 2",
  "\\## Step 2 — Ship",
  "\u200b## Step 2 — Ship",
  "\u001b[1m## Step 2 — Ship\u001b[0m",
  "##Step 2 — Ship\n\nSome words first.",
])("the page under %j is not passed over", async (title) => {
  expect(await done(page(1, DONE), second(title))).toMatchObject({
    exitCode: 2,
    diagnostics: [{ line: 17, message: expect.stringMatching(/does not start a page/) }],
  });
});

test.for(["Step 2 could look like this", "Step 2: write a spine such as this one.", "**Step 1 — Its spine again**"])(
  "a spine under %j is an example",
  async (words) => {
    expect((await done(page(1, DONE), second(words))).exitCode).toBe(0);
  },
);

test("a page may list steps of its own above its spine", async () => {
  const listing = page(1, DONE).replace("```toml", "**Step 2 — Then this**\n\n```toml");
  expect((await done(listing)).exitCode).toBe(0);
});
