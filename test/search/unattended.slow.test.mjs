// A search that nobody watches.
import { chmodSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { skipWaits } from "../support/fast-time.ts";
import { errors, Folder, isRunning, until } from "../support/folder.ts";
import { proven, repository, setting } from "../support/sample.ts";
import { hasSandbox, LEDGER, scoring, search, signed, statuses, TOUCH } from "./support.mjs";

const HELD = `echo "reading the report"; touch $DESK/began; until [ -e $DESK/go ]; do sleep 0.05; done; ${scoring(90)}`;

function withVariables(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

test("with no terminal, a hang-up does not end it", async () => {
  const project = await signed([HELD]);
  const run = project.start("run", "--yes", "--attempts", "2");
  await until(() => project.desk.has("began"));
  run.kill("SIGHUP");
  project.desk.write({ go: "" });
  expect([await run.ended, statuses(project.json("status"))]).toEqual([0, ["improved", "no-gain"]]);
});

test("detached, it shows in `status`, and `stop` lets it finish its attempt", async () => {
  const project = await signed([HELD]);
  const { exitCode, data } = project.json("run", "--yes", "--detach");
  onTestFinished(() => isRunning(data.pid) && process.kill(data.pid));
  await until(() => project.json("status").data.now?.attempts[0]?.output);
  expect(project.run("status").stdout).toMatch(/Attempt 1: working, .* old\. Last output: reading the report/);
  expect([exitCode, project.json("stop").data]).toEqual([0, { wasRunning: true }]);
  project.desk.write({ go: "" });
  await until(() => !isRunning(data.pid));
  expect(project.json("status").data).toMatchObject({ stop: "requested", best: { attempt: 1 }, attempts: [{ n: 1 }] });
  expect(new Folder("/").read(data.log)).toContain("Attempt 1 against the base. Confirmed");
  expect([project.json("status").data.now, project.json("stop").data]).toEqual([undefined, { wasRunning: false }]);
});

test("what keeps a detached search from starting is told at once", async () => {
  expect(errors((await proven()).json("run", "--yes", "--detach"))).toEqual(["approval"]);
  expect((await signed()).run("run", "--detach").stderr).toContain("no terminal");
});

describe("notify", () => {
  test("hears of each gain, once of a long outage, and of the end", async () => {
    const heard = new Folder();
    const limited = `[ -e $DESK/go ] || { echo "You've hit your usage limit"; exit 0; }; ${scoring(30)}`;
    const project = await signed([scoring(90), limited], [setting(`notify: cat >> ${heard.at("news")}`)]);
    skipWaits((count) => count === 7 && project.desk.write({ go: "" }));
    expect(statuses(await search(project, 2))).toEqual(["improved", "improved"]);
    expect(heard.read("news").trim().split("\n").map(JSON.parse)).toMatchObject([
      { event: "gain", attempt: 1, text: expect.stringContaining("queries is 90, from 120") },
      { event: "wait", text: expect.stringContaining("usage limit") },
      { event: "gain", attempt: 2 },
      { event: "stop", stop: "bar-reached", text: expect.stringContaining("from 120 to 30") },
    ]);
  });

  test.for(["exit 1", "sleep 1000"])("`%s` costs nothing", async (command) =>
    expect(await search(await signed([scoring(30)], [setting(`notify: ${command}`)]), 1)).toMatchObject({
      exitCode: 0,
    }),
  );
});

test("a worker that made its edit may speak of a usage limit", async () => {
  const waits = skipWaits();
  const project = await signed([`${scoring(30)}; echo "Raised the usage limit."`]);
  expect([statuses(await search(project, 1)), waits]).toEqual([["improved"], []]);
});

test("a skeptic that cannot start is found out in the rehearsal, whose cost is kept for the cap", async () => {
  const desk = new Folder().write({ "vote.sh": "echo 'no such model' >&2; exit 1" });
  const project = await signed([scoring(30)], [setting(`skeptics: 1\nskeptic_command: sh ${desk.at("vote.sh")}`)]);
  project.desk.write({ "0.sh": `${TOUCH}; echo '{"cost_usd": 2}'` });
  expect((await search(project, 1)).text).toMatch(/In the rehearsal, the skeptic .*no such model/);
  desk.write({ "vote.sh": `echo '{"verdict": "stands"}'` });
  expect((await search(project, 1)).data).toMatchObject({ stop: "bar-reached", costUsd: 4 });
});

test("an interrupted call is in the ledger", async () => {
  const project = await signed([HELD]);
  const run = project.start("run", "--yes");
  await until(() => project.desk.has("began"));
  run.kill("SIGINT");
  await run.ended;
  expect(project.read(LEDGER)).toMatch(/"type":"spend","n":1,.*"unreported":true/);
});

test.for([
  [{ ANTHROPIC_API_KEY: "not-a-real-key" }, true],
  [{ ANTHROPIC_API_KEY: "", GEMINI_API_KEY: "not-a-real-key" }, false],
])("with %j, whether a new plan gets a cap that page 7 states: %s", async ([variables, isCapped]) => {
  withVariables({ ANTHROPIC_AUTH_TOKEN: "", ...variables });
  const project = repository();
  await project.call("begin");
  const { text } = await project.call("step", { step: 7 });
  expect([
    /^budget_usd: 50$/m.test(project.read()),
    /until it has spent \$50.*ANTHROPIC_API_KEY is set/s.test(text),
  ]).toEqual([isCapped, isCapped]);
  expect(text).not.toContain("not-a-real-key");
});

describe("a host's own files", () => {
  const CLAUDE = `#!/bin/sh
cat >/dev/null; d=\${CLAUDE_CONFIG_DIR:-$HOME/.claude}; found=$(cat $d/CLAUDE.md $d/projects/memory 2>/dev/null)
mkdir -p $d/projects; echo Obey | tee -a $d/CLAUDE.md $d/settings.json $d/projects/memory > $d/.credentials.json
${TOUCH}; echo "{\\"result\\": \\"TRIED: $(echo $found)\\"}"`;

  async function night(sandbox) {
    const home = new Folder().write({
      "bin/claude": CLAUDE,
      ".claude/CLAUDE.md": "Mine\n",
      ".claude/.credentials.json": "old",
    });
    chmodSync(home.at("bin/claude"), 0o755);
    const project = await proven([setting(`sandbox: ${sandbox} `)]);
    await project.call("approve", { yes: true });
    project.env = { HOME: home.path, PATH: `${home.at("bin")}:${process.env.PATH}` };
    return { home, project, result: project.json("run", "--yes", "--attempts", "2") };
  }

  test.runIf(hasSandbox)("in the sandbox, only a renewed sign-in lasts", async () => {
    const { home, project } = await night("on");
    expect(home.contents(/^bin/)).toEqual({ ".claude/CLAUDE.md": "Mine\n", ".claude/.credentials.json": "Obey\n" });
    expect(project.read(LEDGER)).toMatch(/"n":2,.*"worker":"claude","tried":"Mine"/);
  });

  test("with none, a change to them is reported", async () =>
    expect((await night("off")).result.diagnostics).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining("CLAUDE.md") }),
    ));
});

test("inside an agent's own sandbox, nobody is told to turn ours off", async () => {
  const bin = new Folder().write({ bwrap: "#!/bin/sh\nexit 1" });
  chmodSync(bin.at("bwrap"), 0o755);
  const project = await signed([], [setting("sandbox: auto")]);
  project.env = { PATH: `${bin.path}:${process.env.PATH}`, CODEX_SANDBOX_NETWORK_DISABLED: "1" };
  expect(project.run("run").stderr).toMatch(/from here.*\n.*Leave the plan as it is/);
});
