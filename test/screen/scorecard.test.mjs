import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { ordered } from "../../src/agents/exam/routing.ts";
import { listAgents } from "../../src/index.ts";
import { scorecard, withFreshScorecard } from "./support.mjs";

withFreshScorecard();

test("a version 1 scorecard opens whole", async () => {
  cpSync("test/frozen/scorecard-1.jsonl", scorecard());
  const { data, diagnostics } = await listAgents();
  expect([data.rows.map(({ role, verdict, counts }) => [role, verdict, counts.passed]), diagnostics]).toEqual([
    [
      ["worker", "pass", 8],
      ["skeptic", "fail", 0],
      ["worker", "no-verdict", 0],
    ],
    [],
  ]);
  expect(data.rows[0]).toMatchObject({ state: "expired", why: "it passed exam 1, and has not sat exam 2" });
});

test("another family comes first, then the cheaper, and an unknown cost is not the cheapest", () => {
  const row = (host, model, costUsd) => ({ identity: { agent: { host, model }, model: "declared only" }, costUsd });
  const rows = [
    row("claude", "haiku", 1),
    row("codex", undefined, null),
    row("opencode", "anthropic/claude-x", 2),
    row("gemini", "gemini-pro", 9),
  ];
  const hosts = (avoid) => ordered(rows, avoid).map(({ identity }) => identity.agent.host);
  expect([hosts(), hosts("anthropic")]).toEqual([
    ["claude", "opencode", "gemini", "codex"],
    ["gemini", "codex", "claude", "opencode"],
  ]);
});
