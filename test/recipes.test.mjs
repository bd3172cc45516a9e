import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";

const blocks = [...readFileSync("docs/ci.md", "utf8").matchAll(/```yaml\n(.*?)```/gs)];
const recipe = (key) => blocks.map(([, text]) => parse(text)).find((found) => key in found)[key];

test("each install that the docs give lets npm 12 fetch a git URL", () => {
  const commands = [
    ...recipe("jobs").plan.steps.map(({ run }) => run),
    ...recipe("plan").script,
    ...readFileSync("README.md", "utf8").match(/npm install [^`]*git URL/g),
  ];
  const installs = commands.filter((command) => command?.startsWith("npm "));
  expect(installs).toEqual(Array(3).fill(expect.stringContaining("--allow-git=root")));
});

test("the pre-commit hook runs on commits that leave the plan alone", () => {
  expect(recipe("repos")[0].hooks).toMatchObject([{ always_run: true, pass_filenames: false }]);
});
