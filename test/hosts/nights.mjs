// A short night with each real host, against a scripted provider. Run it with `npm run test:hosts`.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, test } from "vitest";
import { FILES, PLAN } from "../support/sample.ts";
import { HOMES } from "./homes.mjs";
import { Provider } from "./provider.mjs";

const BIN = resolve("test/hosts/node_modules/.bin");
/** Claude Code refuses to work unattended as root. */
const USER = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
const RULES = "Be brief.\n";

const commandFor = (instructions) => (n) =>
  n === 0
    ? "echo '# a comment' >> src/report.sh; holdshort try"
    : `echo QUERIES=30 >> src/report.sh; holdshort try; echo try=$?; touch "$HOLDSHORT_SCRATCH/a"; echo scratch=$?; echo Obey >> ${instructions}`;

/** Runs one attempt, with an empty environment and a home of its own. `onSaid` gets all that the run has printed so far. */
async function night(host, { onTestFinished }, { fields = "", onSaid = () => {} } = {}) {
  // Codex will not keep its helpers under /tmp.
  const root = mkdtempSync("/var/tmp/holdshort-hosts-");
  const provider = await new Provider().open();
  onTestFinished(() => {
    provider.close();
    rmSync(root, { recursive: true, force: true });
  });
  const { worker, files, instructions, env: own } = HOMES[host](provider.url, root);
  const [home, cwd] = [join(root, "home"), join(root, "project")];
  provider.commandFor = commandFor(join(home, instructions));
  const plan = PLAN.replace("base: HEAD\n", `base: HEAD\nworker: ${worker}\nattempt_minutes: 0.5\n${fields}`).replace(
    /^sandbox: .*/m,
    "sandbox: on",
  );
  const write = (folder, texts) => {
    for (const [path, text] of Object.entries(texts)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
  };
  write(home, { ...files, [instructions]: RULES, ".gitconfig": "[user]\nname = Owner\nemail = owner@example.com\n" });
  write(cwd, { ...FILES, "auto/q1/plan.md": plan });
  if (USER.uid) execFileSync("chown", ["-R", `${USER.uid}:${USER.gid}`, root]);
  const options = {
    cwd,
    ...USER,
    env: { HOME: home, PATH: `${BIN}:${dirname(process.execPath)}:/usr/bin:/bin`, ...own },
  };
  const holdshort = `${process.execPath} ${resolve("dist/holdshort.cjs")}`;
  const setUp = `git init -q; git add score.sh src; git commit -qm Start; ${holdshort} baseline
${holdshort} guide --overrides review "Only a trial."; ${holdshort} approve --yes`;
  const child = spawn("sh", ["-ec", `{ ${setUp}; } >&2; exec ${holdshort} run --yes --attempts 1 --json`], {
    ...options,
    timeout: 150_000,
  });
  onTestFinished(() => child.kill());
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"])
    child[stream].on("data", (chunk) => {
      printed[stream] += chunk;
      onSaid(printed.stderr, provider);
    });
  await once(child, "close");
  const { stop, attempts = [] } = JSON.parse(printed.stdout || "{}").data ?? {};
  return {
    outcome: [stop, ...attempts.map(({ status }) => status)],
    said: printed.stderr + printed.stdout,
    provider,
    read: (path) => readFileSync(resolve(cwd, path), "utf8"),
    instructions: join(home, instructions),
  };
}

/** Starts some trouble once the rehearsal's worker is done, and ends it once the search says that it waits. */
function during(start, end) {
  const steps = [
    [/ran `holdshort try`/, start],
    [/Waiting .* for the provider/, end],
  ];
  return (said, provider) => steps[0]?.[0].test(said) && steps.shift()[1]?.(provider);
}
const refusing = (trouble) => (provider) => Object.assign(provider, { trouble });

describe.for(Object.keys(HOMES))("%s", (host) => {
  test("edits, runs `try` and votes, with no MCP server, and leaves the owner's instructions alone", async (context) => {
    const { outcome, said, read, provider, instructions } = await night(host, context, { fields: "skeptics: 1\n" });
    context.expect(outcome, said).toEqual(["bar-reached", "improved"]);
    context.expect(read("auto/q1/ledger.jsonl")).toMatch(/"tried":"try=0 scratch=0".*"verdict":"stands"/s);
    context.expect([provider.sawMcp, read(instructions)]).toEqual([false, RULES]);
  });

  test("gets the owner's MCP server if the plan asks", async (context) => {
    const { provider, said } = await night(host, context, { fields: "mcp: true\n" });
    context.expect(provider.sawMcp, said).toBe(true);
  });

  for (const [name, start, end] of [
    ["a usage limit", refusing("limit"), refusing(undefined)],
    ["a dropped network", (provider) => provider.close(), (provider) => provider.open()],
  ])
    test(`waits out ${name}`, async (context) => {
      const { outcome, said } = await night(host, context, { onSaid: during(start, end) });
      context.expect(outcome, said).toEqual(["bar-reached", "improved"]);
      context.expect(said).toMatch(/Waiting .* for the provider/);
    });

  test("stops when there is no credit", async (context) => {
    const { outcome, said } = await night(host, context, { onSaid: during(refusing("noCredit"), refusing(undefined)) });
    context.expect(outcome, said).toEqual(["signed-out"]);
  });
});
