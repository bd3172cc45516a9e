import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Folder } from "./support/folder.mjs";

const sectionPattern = (name) => new RegExp(`## ${name}\\n[\\s\\S]*?(?=\\n## )`);

test.for(["circles", "slow-function", "smaller-package"])("%s goes from begin to a signed, live pass", (name) => {
  const project = new Folder();
  cpSync(`examples/${name}`, project.path, { recursive: true, filter: (path) => !path.endsWith("/auto") });
  if (name === "smaller-package") execFileSync(process.execPath, [`examples/${name}/copy-package.mjs`, project.path]);
  project.init().commit();

  const answers = readFileSync(`examples/${name}/auto/q1/plan.md`, "utf8");
  const copy = (...patterns) => project.edit(...patterns.map((pattern) => [pattern, answers.match(pattern)[0]]));
  const succeeds = (...args) => {
    const { exitCode, diagnostics, data } = project.json(...args);
    expect(exitCode, JSON.stringify(diagnostics)).toBe(0);
    return data;
  };
  const pages = [
    () => copy(sectionPattern("Question"), sectionPattern("Goal")),
    () => succeeds("setup", "role", "null") && copy(sectionPattern("Null")),
    () => copy(/^editable: .*/m, /^scorer: .*/m) && succeeds("score"),
    () => succeeds("setup", "role", "checks") && copy(sectionPattern("Verifiables")),
    () => copy(sectionPattern("Objective")),
    // A burst of load from other tests can make a real timing too noisy. The page's remedy is to measure again.
    () => project.json("baseline").ok || project.json("baseline").ok || succeeds("baseline"),
    () => succeeds("guide", "Start with the simplest thing."),
    () => project.edit(["`<<verdict>>`", "accepted"], ["`<<digest>>`", succeeds("setup", "role", "design").digest]),
  ];
  for (const [index, work] of pages.entries()) {
    expect(succeeds("setup", "begin").page.step).toBe(index + 1);
    expect(project.run("setup", "done").status).toBe(1);
    work();
  }
  succeeds("approve", "--yes");

  // The load from other tests comes and goes, and may move a real timing out of its interval. The remedy is the user's.
  const clone = project.commit().clone("--depth=1");
  let result = clone.json("setup", "done", "--live", "--approved");
  for (let tries = 0; name === "slow-function" && result.next === "holdshort baseline" && tries < 3; tries++) {
    clone.shell(`${result.next} && holdshort approve --yes`);
    result = clone.json("setup", "done", "--live", "--approved");
  }
  expect(result).toMatchObject({ exitCode: 0, next: null });
});

test("the demo shows a page, a refusal, the baseline, the pass, and a real gain in its report", () => {
  const output = execFileSync(process.execPath, ["scripts/demo.mjs"], { encoding: "utf8" });
  expect(output).toMatch(
    /## Step 5.*error \[objective-op\].*sum_radii = 2\.28 .*Passed:.*took sum_radii from 2\.28 to 2\.[56].*# Search report/s,
  );
});
