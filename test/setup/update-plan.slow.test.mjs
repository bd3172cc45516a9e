import { lstatSync, renameSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { errors, PLAN_PATH } from "../support/folder.ts";
import { draft, proven } from "../support/sample.ts";

test.for([["baseline"], ["guide", "A thought."], ["approve", "--yes"]])(
  "killed at each step of its write, %s leaves a whole plan",
  async (args) => {
    const project = await proven();
    let deaths = 0;
    for (; ; deaths++) {
      project.env = {
        NODE_OPTIONS: `--require ${JSON.stringify(resolve("test/support/die-at.cjs"))}`,
        DIE_AT: `${deaths + 1}`,
      };
      const { signal } = project.run(...args);
      expect(errors(await project.commit().done())).toEqual([]);
      if (!signal) break;
    }
    expect(deaths).toBeGreaterThan(4);
  },
);

test("a plan that is a link stays one", async () => {
  const project = draft();
  renameSync(project.at(PLAN_PATH), project.at("real.md"));
  symlinkSync("../../real.md", project.at(PLAN_PATH));
  await project.call("guide", { text: "Through the link." });
  expect([
    lstatSync(project.at(PLAN_PATH)).isSymbolicLink(),
    project.read("real.md").includes("Through the link."),
  ]).toEqual([true, true]);
});
