import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { leftOf } from "../../src/search/ledger/cost.ts";
import { OutOfMoney, Purse } from "../../src/search/night/purse.ts";
import { Folder } from "../support/folder.mjs";
import { proven, setting } from "../support/sample.mjs";
import { scoring, search, signed, statuses, TOUCH } from "./support.mjs";

const spends = (dollars, tokens = 100) => `echo '{"tokens": ${tokens}, "cost_usd": ${dollars}}'`;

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

test("skeptics are paid from the budget, and a gain that they could not hear waits for more of it", async () => {
  const skeptic = `echo '{"verdict": "stands"}'; ${spends(1, 500)}`;
  const project = await signed(
    [`${scoring(40)}; ${spends(1, 600)}`],
    [setting(`budget_tokens: 1000\nskeptics: 2\nskeptic_command: ${JSON.stringify(skeptic)}`)],
  );
  expect((await search(project)).data).toMatchObject({ stop: "budget", best: null, tokens: 1100, attempts: [] });
  await project.edit(["budget_tokens: 1000", "budget_tokens: 9000"]).call("approve", { yes: true });
  expect([(await search(project)).data, project.desk.read("calls")]).toMatchObject([
    { stop: "bar-reached", tokens: 2100, costUsd: 4 },
    "0\n1\n",
  ]);
});

test("Claude is given what is left, and what it had written at that cap is scored", async () => {
  const bin = new Folder();
  const reply = (more) => `echo '${JSON.stringify({ usage: {}, ...more })}'`;
  bin.write({
    claude: `#!/bin/sh
echo "$*" | grep -o 'max-budget-usd [0-9.]*' >> ${bin.at("caps")}
[ $HOLDSHORT_ATTEMPT = 2 ] || { ${TOUCH}; ${reply({ total_cost_usd: 1.25 })}; exit; }
${scoring(90)}; ${reply({ total_cost_usd: 2.6, is_error: true, subtype: "error_max_budget_usd" })}; exit 1`,
  });
  chmodSync(bin.at("claude"), 0o755);
  const project = await proven([setting("budget_usd: 5")]);
  await project.call("approve", { yes: true });
  project.env.PATH = `${bin.path}:${process.env.PATH}`;
  const result = project.json("run", "--yes");
  expect([statuses(result), result.data.stop, bin.read("caps").match(/[\d.]+/g)]).toEqual([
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

const ledgerWith = (...lines) => ({ terms: { budgetUsd: 10 }, attempts: [], spends: lines });

test("a call that was cut off before it reported counts as the dearest", () => {
  expect(leftOf(ledgerWith({ costUsd: 1 }, { costUsd: 3 }, { unreported: true }), "costUsd")).toBe(3);
});

test("calls side by side are not promised the same money", async () => {
  const journal = { history: ledgerWith(), write: async (spend) => journal.history.spends.push(spend) };
  const pay = new Purse(journal, 2).payFor(1, "worker");
  const caps = [];
  const call = (answer) => pay({ host: "claude" }, (dollars) => caps.push(dollars) && answer);
  void call(new Promise(() => {}));
  await call(Promise.resolve({ cost: 2 }));
  await call(Promise.resolve({ cost: 3 }));
  await expect(call(Promise.resolve({}))).rejects.toThrow(OutOfMoney);
  expect(caps).toEqual([5, 5, 3]);
});
