// How each host says that its provider refused it, and what it spent.
import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { callAgent } from "../../src/agents/call.ts";
import { secondsAskedFor } from "../../src/agents/refusal.ts";
import { Folder } from "../support/folder.ts";

/** Calls a stand-in that prints this and fails. */
function answerOf(host, stdout, stderr = "") {
  const text = (output) => (typeof output === "string" ? output : JSON.stringify(output));
  const bin = new Folder().write({
    out: text(stdout),
    err: stderr,
    [host]: "#!/bin/sh\ncat out; cat err >&2; exit 1\n",
  });
  chmodSync(bin.at(host), 0o755);
  const agent = host === "own" ? { command: "own" } : { host };
  return callAgent(agent, {
    cwd: bin.path,
    prompt: "",
    seconds: 100,
    env: { PATH: `${bin.path}:${process.env.PATH}` },
  });
}

const claude = (status, result) => ["claude", { is_error: true, api_error_status: status, result }];
const codex = (message) => ["codex", { type: "turn.failed", error: { message } }];
const gemini = (code, message) => [
  "gemini",
  "",
  `Error when talking to the API\n    at run (cli.js:1:1) {\n  status: 500\n}\n${JSON.stringify({ error: { type: "Error", message, code } }, null, 2)}`,
];
const opencode = (name, data) => ["opencode", { type: "error", error: { name, data } }];
const own = (stderr) => ["own", "", stderr];

test.for([
  ["limited", claude(529, "No.")],
  ["limited", claude(429, "Please sign in again later.")],
  ["limited", claude(400, "You're out of extra usage.")],
  ["limited", claude(null, "API Error: Connection error.")],
  ["signed-out", claude(401, "Too many requests with this key.")],
  ["signed-out", claude(null, "Not logged in · Please run /login")],
  ["signed-out", claude(400, "Credit balance is too low")],
  ["signed-out", claude(403, "Failed to authenticate.")],
  ["failed", own("AttributeError: no attribute rate_limited")],
  ["failed", claude(400, "Prompt is too long")],
  ["failed", claude(404, "There is no such model.")],
  ["limited", codex("unexpected status 503 No: no")],
  ["limited", codex("exceeded retry limit, last status: 429 No")],
  ["limited", codex("Selected model is at capacity. Please try a different model.")],
  ["limited", codex("We're currently experiencing high demand, which may cause temporary errors.")],
  ["signed-out", codex("unexpected status 401 Unauthorized: no")],
  ["failed", codex("Codex ran out of room in the model's context window.")],
  ["limited", gemini(429, "No.")],
  ["limited", gemini(1, "You have exhausted your daily quota on this model.")],
  ["signed-out", gemini(41, "Please set an Auth method.")],
  ["signed-out", gemini(401, "No.")],
  ["failed", gemini(53, "Reached max turns.")],
  ["limited", opencode("APIError", { message: "No.", statusCode: 529 })],
  ["signed-out", opencode("ProviderAuthError", { message: "No." })],
  ["failed", opencode("APIError", { message: "No.", statusCode: 400 })],
  ["limited", own("API Error: 529 Overloaded")],
  ["signed-out", own("Invalid API key")],
  ["failed", own("FAIL login: expected 'not logged in'")],
  ["failed", own("AssertionError: the bin is at capacity")],
  ["failed", own("error: call of overloaded 'f(int)' is ambiguous")],
  ["failed", own("psql: connection refused")],
])("%s: %j", async ([expected, call]) => {
  const { limited, signedOut } = await answerOf(...call);
  expect(limited ? "limited" : signedOut ? "signed-out" : "failed").toBe(expected);
});

test("Claude's tokens are those of every model, and its stop at a cap is no outage", async () => {
  const modelUsage = {
    large: { inputTokens: 1, outputTokens: 20, cacheReadInputTokens: 300, cacheCreationInputTokens: 4000 },
    small: { inputTokens: 50000, outputTokens: 0, contextWindow: 200000 },
  };
  const stopped = { is_error: true, subtype: "error_max_budget_usd", errors: ["Reached maximum budget ($1)"] };
  expect(await answerOf("claude", { ...stopped, usage: { input_tokens: 1 }, modelUsage })).toMatchObject({
    tokens: 54321,
    capped: true,
    limited: false,
    failure: "exited with code 1: Reached maximum budget ($1)",
  });
});

test("a wait that the provider names is read in its unit", () => {
  const asked = ["try again in 20s", "Retry after 2 minutes", "try again in 500ms", "resets 3am"];
  expect(asked.map(secondsAskedFor)).toEqual([20, 120, 0.5, undefined]);
});
