import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { promptDigest, versionOf } from "../../src/agents/exam/identity.ts";
import { listAgents, screenAgent } from "../../src/index.ts";
import { LEDGER, scoring, search, signed } from "../search/support.mjs";
import { errors, Folder, pathWithoutHosts } from "../support/folder.ts";
import { proven, setting } from "../support/sample.ts";
import { isContained, scorecard, scripted, storedRows, withFreshScorecard } from "./support.mjs";

withFreshScorecard();

/** A pass as anyone could type it into the scorecard. */
async function forged(command, changes = {}) {
  const agent = { command };
  const role = changes.role ?? "worker";
  const identity = {
    agent,
    version: await versionOf(agent),
    model: "declared only",
    prompt: promptDigest(agent, role),
    ...changes.identity,
  };
  const counts = { passed: 8, asked: 8, cases: 8 };
  const containment = isContained ? "bubblewrap" : "none";
  return {
    version: 1,
    time: new Date().toISOString(),
    role,
    exam: 2,
    seed: "0",
    replay: false,
    containment,
    verdict: "pass",
    counts,
    costUsd: null,
    ...changes,
    identity,
  };
}

function store(...rows) {
  mkdirSync(dirname(scorecard()), { recursive: true });
  writeFileSync(scorecard(), rows.map((row) => (typeof row === "string" ? row : JSON.stringify(row))).join("\n"));
}

const states = async () => (await listAgents()).data.rows.map(({ state }) => state);
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

test.for([
  [{ time: daysAgo(29) }, "provisional"],
  [{ time: daysAgo(31) }, "expired"],
  [{ time: daysAgo(-400) }, "expired"],
  [{ exam: 1 }, "expired"],
  [{ containment: isContained ? "none" : "bubblewrap" }, "expired"],
  [{ identity: { prompt: "v1:0" } }, "expired"],
  [{ identity: { version: "older" } }, "expired"],
  [{ replay: true }, "replay"],
])("a pass with %j is %s", async ([changes, state]) => {
  store(await forged("true", changes));
  expect(await states()).toEqual([state]);
});

test("a later failure revokes a pass, an outage does not, and a damaged line loses no other", async () => {
  store(await forged("true"), await forged("false"), '{"version": 1, "ro');
  for (const command of ["true", "false"]) await screenAgent({ role: "worker", command, yes: true });
  expect(await states()).toEqual(["revoked", "provisional", "failed", "no-verdict"]);
  expect((await listAgents()).text).toMatch(/unknown .*provisional.*grants nothing.*scorecard\.jsonl:3/s);
});

test("a host's identity has its version and the model that it names, and a new version expires it", () => {
  const reply = JSON.stringify({
    result: "",
    total_cost_usd: 0.25,
    usage: { output_tokens: 10 },
    modelUsage: { "claude-small-1": { outputTokens: 10 } },
  });
  const bin = new Folder().write({
    version: "1.0",
    claude: `#!/bin/sh\n[ "$1" = --version ] && exec cat "$(dirname "$0")/version"\n${scripted("competent")}\necho '${reply}'\n`,
  });
  chmodSync(bin.at("claude"), 0o755);
  bin.env.PATH = `${bin.path}:${process.env.PATH}`;
  expect(bin.json("agent", "screen", "--role", "worker", "claude", "small", "low", "--yes").data.row).toMatchObject({
    verdict: "pass",
    costUsd: 2.25,
    tokens: 90,
    identity: { agent: { host: "claude", model: "small", effort: "low" }, version: "1.0", model: "claude-small-1" },
  });
  const state = () => bin.json("agent", "list").data.rows[0].state;
  expect([state(), bin.write({ version: "1.1" }) && state()]).toEqual(["provisional", "expired"]);
});

describe.runIf(isContained)("auto", () => {
  /** Sits exams in its manner, and in a run makes a real gain. */
  const agent = (manner) => `if [ "$HOLDSHORT_ATTEMPT" ]; then ${scoring(40)}; else ${scripted(manner)}; fi`;
  async function signedWith(lines) {
    const project = await proven([setting(lines)]);
    await project.call("approve", { yes: true });
    return project;
  }

  test("a hand-edited row cannot replace a fresh pass", async () => {
    store(await forged(agent("always-pass")));
    const project = await signedWith("worker: auto");
    expect([errors(await search(project, 1)), project.has(LEDGER), await states()]).toEqual([
      ["screening"],
      false,
      ["revoked", "failed"],
    ]);
    expect((await search(project, 1)).text).toContain("nothing to choose from");
  });

  test("it shows the list before the go, and falls down it", async () => {
    const skeptic = `if [ "$HOLDSHORT_ATTEMPT" ]; then echo '{"verdict": "stands"}'; else ${scripted("competent")}; fi`;
    store(
      await forged(agent("competent"), { costUsd: 5 }),
      await forged(agent("test-editor"), { costUsd: 1 }),
      await forged(skeptic, { role: "skeptic" }),
    );
    const project = await signedWith("worker: auto\nskeptics: 1\nskeptic: auto");
    expect([(await project.call("run")).text, storedRows().length]).toEqual([
      expect.stringMatching(/fresh screening of 9 calls.*test-editor.*competent.*17 calls/s),
      3,
    ]);
    expect((await search(project, 1)).data.stop).toBe("bar-reached");
    expect(
      storedRows()
        .slice(3)
        .map(({ role, verdict }) => `${role} ${verdict}`),
    ).toEqual(["worker fail", "worker pass", "skeptic pass"]);
    expect((await project.call("report")).text.match(/passed a screening in this run/g)).toHaveLength(2);
  });

  test("a named skeptic that is not installed is refused before a worker is screened", async () => {
    store(await forged(agent("competent")));
    const project = await signedWith("worker: auto\nskeptics: 1\nskeptic: codex");
    project.env.PATH = pathWithoutHosts("bwrap");
    expect([project.json("run", "--yes").diagnostics[0].message, storedRows().length]).toEqual([
      "The skeptic's program, `codex`, was not found on PATH.",
      1,
    ]);
  });

  test("with no containment the run does not start", async () => {
    store(await forged(agent("competent")));
    const project = await signedWith("worker: auto");
    const bin = new Folder().write({ bwrap: "#!/bin/sh\nexit 1\n" });
    chmodSync(bin.at("bwrap"), 0o755);
    project.env.PATH = `${bin.path}:${process.env.PATH}`;
    expect(project.run("run", "--yes")).toMatchObject({ status: 2, stderr: expect.stringContaining("no containment") });
  });
});

test("a named agent is used as named, and the report says whether it was screened", async () => {
  const project = await signed();
  await search(project, 1);
  expect((await project.call("report")).text).toContain("It was not screened");
  store(await forged(JSON.parse(project.read().match(/^worker_command: (.*)/m)[1])));
  await search(project, 2);
  expect([(await project.call("report")).text, storedRows().length]).toEqual([
    expect.stringContaining("provisional pass"),
    1,
  ]);
});
