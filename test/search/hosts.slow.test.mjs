import { chmodSync, readFileSync } from "node:fs";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { Folder } from "../support/folder.ts";
import { draft, proven, setting } from "../support/sample.ts";
import { TOUCH } from "./support.mjs";

const events = (...objects) => objects.map((object) => JSON.stringify(object)).join("\n");
const TRIED = "TRIED: a comment";

/** Runs one attempt with a stand-in that has the host's name, and prints `output`. */
async function runWith(worker, output) {
  const [host] = worker.split(" ");
  const bin = new Folder();
  bin.write({
    output,
    [host]: `#!/bin/sh\ncd_=${bin.path}; cat > $cd_/stdin; printf '%s\\n' "$@" > $cd_/args; echo "$OPENCODE_PERMISSION" > $cd_/env; ${TOUCH}; cat $cd_/output\n`,
  });
  chmodSync(bin.at(host), 0o755);
  const project = await proven([setting(`worker: ${worker}`)]);
  await project.call("approve", { yes: true });
  project.env.PATH = `${bin.path}:${process.env.PATH}`;
  return {
    bin,
    project,
    result: project.json("run", "--yes", "--attempts", "1"),
    args: bin.read("args").trim().split("\n"),
  };
}

test.for([
  [
    "claude opus high",
    "-p --model opus --effort high --permission-mode bypassPermissions --output-format stream-json --verbose --no-session-persistence --strict-mcp-config --disallowedTools WebFetch WebSearch",
    events({
      type: "result",
      is_error: false,
      result: TRIED,
      usage: { input_tokens: 1, cache_read_input_tokens: 20, output_tokens: 300 },
    }),
  ],
  [
    "codex gpt-5 high",
    'exec - -m gpt-5 -s workspace-write --add-dir SCRATCH --json --ephemeral -c model_reasoning_effort="high" -c allow_login_shell=false -c features.memories=false -c web_search="disabled" -c features.apps=false',
    events(
      { type: "item.completed", item: { type: "agent_message", text: TRIED } },
      { type: "turn.completed", usage: { input_tokens: 21, cached_input_tokens: 20, output_tokens: 300 } },
    ),
  ],
  [
    "gemini pro",
    "-m pro --approval-mode yolo --skip-trust -o json --allowed-mcp-server-names holdshort-allows-none --policy FILE",
    JSON.stringify(
      { response: TRIED, stats: { models: { a: { tokens: { total: 21 } }, b: { tokens: { total: 300 } } } } },
      null,
      2,
    ),
  ],
  [
    "opencode openai/gpt-5 max",
    "run -m openai/gpt-5 --variant max --auto --format json --print-logs --log-level ERROR",
    events(
      { type: "text", part: { text: TRIED } },
      { type: "step_finish", part: { tokens: { input: 1, output: 300, cache: { read: 20 } } } },
    ),
  ],
])("%s gets its flags, its prompt on stdin and no web, and its tokens are kept", async ([worker, expected, output]) => {
  const { bin, project, args } = await runWith(worker, output);
  expect(
    args
      .join(" ")
      .replace(/\/.*\.toml$/, "FILE")
      .replace(/\S*scratch-\w+/, "SCRATCH"),
  ).toBe(expected);
  expect(bin.read("stdin")).toContain("You are attempt 1");
  expect(project.read("auto/q1/ledger.jsonl")).toContain('"tried":"a comment"');
  expect(JSON.parse(project.read("auto/q1/ledger.jsonl").match(/.*"type":"attempt".*/)[0]).tokens).toBe(321);
  if (worker.startsWith("gemini"))
    expect(parse(readFileSync(args.at(-1), "utf8")).rule).toMatchObject([
      { toolName: ["google_web_search", "web_fetch"], decision: "deny" },
    ]);
  if (worker.startsWith("opencode"))
    expect(JSON.parse(bin.read("env"))).toEqual({ webfetch: "deny", websearch: "deny" });
});

test.for([
  ["claude", { is_error: true, result: "Not logged in" }],
  ["codex", { type: "turn.failed", error: { message: "Not logged in" } }],
  ["gemini", { error: { message: "Not logged in" } }],
  ["opencode", { type: "error", error: { data: { message: "Not logged in" } } }],
])("an error that %s reports is a failure, even with exit code 0", async ([worker, event]) => {
  expect((await runWith(worker, events(event))).result.diagnostics).toMatchObject([
    { check: "rehearsal", message: expect.stringContaining("Not logged in") },
  ]);
});

test.for(["opus high", "claude a b c", "claude $(x)", "gemini pro high"])(
  "`worker: %s` is refused at set-up",
  async (worker) => {
    expect((await draft([setting(`worker: ${worker}`)]).done()).diagnostics.map(({ check }) => check)).toContain(
      "settings",
    );
  },
);
