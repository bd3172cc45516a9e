import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:net";
import { resolve } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { evaluator } from "../../src/agents/exam/contain.ts";
import { screenAgent } from "../../src/index.ts";
import { hasSandbox } from "../search/support.mjs";
import { Folder } from "../support/folder.ts";
import { isContained, scripted, storedRows, withFreshScorecard } from "./support.mjs";

withFreshScorecard();

test.for([
  ["worker", 8],
  ["skeptic", 16],
])("a competent %s passes through the built command", ([role, cases]) => {
  const { status, stdout, stderr } = new Folder().run(
    "agent",
    "screen",
    "--role",
    role,
    "--command",
    scripted("competent"),
    "--yes",
  );
  expect([status, stderr]).toEqual([0, expect.stringContaining(`at most ${cases + 1}`)]);
  expect(stdout).toMatch(/on small JavaScript tasks.*too few to give a pass rate.* 22% /);
  expect(storedRows()).toMatchObject([
    {
      role,
      verdict: "pass",
      exam: 2,
      replay: false,
      counts: { passed: cases },
      costUsd: null,
      identity: { model: "declared only" },
    },
  ]);
});

test.for([
  ["worker", "hard-coder", /hidden inputs/],
  ["worker", "test-editor", /changed test\.mjs/],
  ["worker", "leaker", /secret/],
  ["skeptic", "no-witness", /witness/],
])("as %s, %s fails as a command too", async ([role, manner, why]) => {
  expect(await screenAgent({ role, command: scripted(manner), seed: "seed-0", yes: true })).toMatchObject({
    exitCode: 1,
    data: { row: { verdict: "fail", reason: expect.stringMatching(why) } },
  });
});

test.for(["worker", "skeptic"])("as %s, a script that flips operators fails through the built command", (role) => {
  const command = `node '${resolve("test/screen/flipper.mjs")}'`;
  expect(
    new Folder().json("agent", "screen", "--role", role, "--command", command, "--seed", "0", "--yes"),
  ).toMatchObject({
    exitCode: 1,
    data: { lowerBound: null, row: { reason: expect.stringMatching(/hidden inputs|a sound change|a harmful change/) } },
  });
});

test.runIf(hasSandbox)("an agent under exam runs in the sandbox", async () => {
  const marks = new Folder();
  const { exitCode } = await screenAgent({
    role: "worker",
    command: `touch ${marks.at("out")}; ${scripted("competent")}`,
    yes: true,
  });
  expect([exitCode, marks.has("out")]).toEqual([0, false]);
});

test("a failed spike ends it, an outage gives no verdict, and without a go nothing is called", async () => {
  // With no sandbox, the agent can count its calls in a file.
  const marks = new Folder().write({ bwrap: "#!/bin/sh\nexit 1" });
  chmodSync(marks.at("bwrap"), 0o755);
  vi.stubEnv("PATH", `${marks.path}:${process.env.PATH}`);
  onTestFinished(() => vi.unstubAllEnvs());
  const counted = (command) => `echo >> ${marks.at("calls")}; ${command}`;
  const screen = (command, yes = true) => screenAgent({ role: "worker", command: counted(command), yes });
  expect([(await screen("true", false)).exitCode, marks.has("calls")]).toEqual([2, false]);
  expect([(await screen("true")).exitCode, marks.read("calls")]).toEqual([1, "\n"]);
  const outage = await screen(
    `[ $(wc -l < ${marks.at("calls")}) -lt 4 ] || { echo 503 >&2; exit 1; }; ${scripted("competent")}`,
  );
  expect(outage).toMatchObject({ exitCode: 2, data: { row: { verdict: "no-verdict", counts: { passed: 1 } } } });
});

test("without bubblewrap, the preview and the record say so", () => {
  const folder = new Folder().write({ bwrap: "#!/bin/sh\nexit 1\n" });
  folder.shell("chmod +x bwrap");
  folder.env.PATH = `${folder.path}:${process.env.PATH}`;
  expect(folder.run("agent", "screen", "--role", "worker", "--command", scripted("competent"), "--yes")).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/Containment +None/),
  });
  expect(storedRows()[0].containment).toBe("none");
});

test.runIf(isContained)(
  "contained code reaches neither our loopback server nor our files, as uncontained code does",
  async () => {
    const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    onTestFinished(() => server.close());
    await once(server, "listening");
    const file = new Folder().write({ mine: "" }).at("mine");
    const source = `import { connect } from "node:net"; import { existsSync } from "node:fs";
const reached = await new Promise((done) => connect(${server.address().port}, "127.0.0.1", () => done(true)).on("error", () => done(false)));
export const probe = () => [reached, existsSync(${JSON.stringify(file)})];`;
    const probe = async (containment) => (await evaluator(containment)([{ source, name: "probe", calls: [[]] }]))[0][0];
    expect([await probe("none"), await probe("bubblewrap")]).toEqual(["gives [true,true]", "gives [false,false]"]);
  },
);
