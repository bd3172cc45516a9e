import { expect, test } from "vitest";
import { errors, Folder } from "../support/folder.ts";

test.for(["no front matter", "---\nformat: 1\n---\n", "---\nanchor: q1\nanchor: q2\n---\n"])(
  "%j is refused, and nothing is written",
  async (text) => {
    const project = new Folder().write({ "old.md": text });
    expect([errors(await project.call("importPlan", { file: "old.md" })), project.has("auto")]).toEqual([
      ["import"],
      false,
    ]);
  },
);
