import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { Folder } from "../support/folder.ts";
import { proven, setting } from "../support/sample.ts";
import { scoring, search, signed, statuses, TOUCH } from "./support.mjs";

const spends = (dollars, tokens = 100) => `echo '{"tokens": ${tokens}, "cost_usd": ${dollars}}'`;

/** A signed plan whose agent is a stand-in for Claude Code. `reply` prints a result, and `$CAP` is the call's cap. */
async function withClaude(script, fields) {
  const bin = new Folder();
  bin.write({
    claude: `#!/bin/sh
CAP=$(echo "$*" | sed 's/.*max-budget-usd \\([0-9.]*\\).*/\\1/'); echo $CAP >> ${bin.at("caps")}
reply() { printf '{"usage": {}, "total_cost_usd": %s %s}' "$1" "$2"; exit; }
${script}`,
  });
  chmodSync(bin.at("claude"), 0o755);
  const project = await proven([setting(fields)]);
  await project.call("approve", { yes: true });
  project.env.PATH = `${bin.path}:${process.env.PATH}`;
  return Object.assign(project, { caps: () => bin.read("caps").match(/[\d.]+/g) });
}
const REHEARSED = `[ $HOLDSHORT_ATTEMPT = 0 ] && { ${TOUCH}; reply 0; }`;

test("the cost, with the rehearsal's, is shown as it grows, and stops the run for good", async () => {
  const project = await signed(Array(9).fill(`${TOUCH}; ${spends(4)}`), [setting("budget_usd: 10")]);
  project.desk.write({ "0.sh": `${TOUCH}; ${spends(0.5)}` });
  const said = [];
  const tell = (line) => said.push(line);
  for (const _ of [1, 2])
    expect(await search(project, 9, { onProgress: tell, onStatus: tell })).toMatchObject({
      exitCode: 0,
      data: { stop: "budget", costUsd: 12.5, tokens: 400, attempts: { length: 3 } },
    });
  expect(said.join("\n")).toMatch(
    /\(\$4\.00; \$4\.50 of \$10\.00 so far\).*attempt 2 working · best 120 · \$4\.50 of/s,
  );
  expect((await project.call("status")).text).toContain(
    "The budget of $10.00 is spent. Spent: $12.50 of $10.00, and 400 tokens.",
  );
});

test("Claude is given what is left, and what it had written at that cap is scored", async () => {
  const script = `[ $HOLDSHORT_ATTEMPT = 2 ] || { ${TOUCH}; reply 1.25; }
${scoring(90)}; reply 2.6 ', "is_error": true, "subtype": "error_max_budget_usd"'`;
  const project = await withClaude(script, "budget_usd: 5");
  const result = project.json("run", "--yes");
  expect([statuses(result), result.data.stop, project.caps()]).toEqual([
    ["no-gain", "improved"],
    "budget",
    ["5.00", "3.75", "2.50"],
  ]);
});

test("a dollar cap that cannot hold is said before the signature and before the go", async () => {
  const project = await proven([setting("budget_usd: 5\nskeptics: 1\nskeptic: codex")]);
  const caution = "`codex` reports no cost, so `budget_usd` cannot hold";
  expect((await project.call("approve", { yes: true })).text).toContain(caution);
  expect(project.run("run").stderr).toMatch(new RegExp(`Money +up to \\$5\\.00.*${caution}`));
  expect((await project.edit(["skeptic: codex", "skeptic: claude"]).done()).text).not.toContain("no cost");
});

test("a command that reports nothing is warned of once it has been rehearsed", async () => {
  const said = [];
  await search(await signed([], [setting("budget_usd: 5")]), 1, { onProgress: (line) => said.push(line) });
  expect(said.join("\n")).toMatch(/No agent has reported a cost.*Attempt 1/s);
});

test("a rehearsal that is not served stops at the cap", async () => {
  const limited = `reply 2 ', "is_error": true, "api_error_status": 429, "result": "try again in 1ms"'`;
  const project = await withClaude(limited, "budget_usd: 3");
  expect([project.json("run", "--yes").diagnostics[0].message, project.caps()]).toEqual([
    expect.stringContaining("spent $4.00, which is all of `budget_usd`"),
    ["3.00", "1.00"],
  ]);
});

test.for([
  ['"api_error_status": 529', "improved"],
  ['"result": "Prompt is too long"', "improved"],
  ['"result": "Something broke"', "failed"],
])("work that was paid for before the host said %s: %s", async ([error, status]) => {
  const script = `${REHEARSED}; ${scoring(90)}; reply 4 ', "is_error": true, ${error}'`;
  const result = (await withClaude(script, "budget_usd: 50")).json("run", "--yes", "--attempts", "1");
  expect([statuses(result), result.data.costUsd]).toEqual([[status], 4]);
});
