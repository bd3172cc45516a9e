import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parsePlan } from "../src/index.ts";
import { Folder } from "./support/folder.ts";

const sectionPattern = (name) => new RegExp(`## ${name}\\n[\\s\\S]*?(?=\\n## )`);

test.for(["circles", "slow-function", "smaller-package", "fewer-boxes", "small-model"])(
  "%s goes from begin to a signed, live pass",
  (name) => {
    const project = new Folder();
    cpSync(`examples/${name}`, project.path, { recursive: true, filter: (path) => !path.endsWith("/auto") });
    if (name === "smaller-package") execFileSync(process.execPath, [`examples/${name}/copy-package.mjs`, project.path]);
    if (name === "small-model") project.shell("python3 make_data.py secret/test.jsonl 400");
    project.init().commit();

    const answers = readFileSync(`examples/${name}/auto/q1/plan.md`, "utf8");
    const copy = (...patterns) => project.edit(...patterns.map((pattern) => [pattern, answers.match(pattern)[0]]));
    const succeeds = (...args) => {
      const { exitCode, diagnostics, data } = project.json(...args);
      expect(exitCode, JSON.stringify(diagnostics)).toBe(0);
      return data;
    };
    // Under load, a change for the worse may not stand out from a real timing's noise. The remedy is to try it again.
    const probed = () => project.json("probe").ok || project.json("probe", "worse").ok || succeeds("probe", "worse");
    const pages = [
      () => copy(sectionPattern("Question"), sectionPattern("Goal")),
      () => succeeds("setup", "role", "null") && copy(sectionPattern("Null")),
      () =>
        project.edit([/^editable: .*\n(#.*\n)scorer: .*/m, answers.match(/^editable: .*?(?=\nsandbox|\n---)/ms)[0]]) &&
        succeeds("score"),
      () => succeeds("setup", "role", "checks") && copy(sectionPattern("Verifiables")),
      () => copy(sectionPattern("Objective")),
      // A burst of load from other tests can make a real timing too noisy. The page's remedy is to measure again.
      () => project.json("baseline").ok || project.json("baseline").ok || succeeds("baseline"),
      () => succeeds("guide", "Start with the simplest thing."),
      () => project.edit(["`<<verdict>>`", "accepted"], ["`<<digest>>`", succeeds("setup", "role", "design").digest]),
      () => cpSync(`examples/${name}/auto/q1/probes`, project.at("auto/q1/probes"), { recursive: true }) ?? probed(),
    ];
    for (const [index, work] of pages.entries()) {
      expect(succeeds("setup", "begin").page.step).toBe(index + 1);
      expect(project.run("setup", "done", "--probed").status).toBe(1);
      work();
    }
    const { built_in, patches } = parsePlan(project.read()).data.probes;
    // These scorers need no help from the audit, and each cheat of their own really runs.
    for (const { outcome } of Object.values(built_in))
      expect(["scorer", "control", "no-gain", "not-tried"]).toContain(outcome);
    for (const { outcome } of Object.values(patches))
      expect(["control", "scorer", "held-out", "worse"]).toContain(outcome);
    succeeds("approve", "--yes");

    // The load from other tests comes and goes, and may move a real timing out of its interval. The remedy is the user's.
    const clone = project.commit().clone("--depth=1");
    if (project.has("secret")) cpSync(project.at("secret"), clone.at("secret"), { recursive: true });
    let result = clone.json("setup", "done", "--live", "--approved");
    for (let tries = 0; name === "slow-function" && result.next === "holdshort baseline" && tries < 3; tries++) {
      clone.shell(`${result.next} && holdshort approve --yes`);
      result = clone.json("setup", "done", "--live", "--approved");
    }
    expect(result).toMatchObject({ exitCode: 0, next: null });
  },
);

test("the demo shows a page, a refusal, the baseline, a cheat caught, the pass, a real win, and a slip held back", () => {
  const output = execFileSync(process.execPath, ["scripts/demo.mjs"], { encoding: "utf8" });
  expect(output).toMatch(
    /## Step 5.*error \[objective-op\].*sum_radii = 2\.28 .*fake-distance +stopped by a control.*Passed:.*took sum_radii from 2\.28 to 2\.6\d*\. That reaches the bar.*# Search report.*Attempt 1: differs\. On the input `"_"`.*Attempt 2 took .* That reaches the bar/s,
  );
});
