import { createServer } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { launcherRunner } from "../../src/exec/launcher-runner.ts";
import { plainRunner } from "../../src/exec/plain-runner.ts";
import { errors, Folder, isRunning, pathWithoutHosts, warnings } from "../support/folder.ts";
import { draft, FILES, proven, setting } from "../support/sample.ts";
import { hasSandbox, scoring, search, signed, statuses } from "./support.mjs";

const ON = setting("sandbox: on");
const first = (line) => ({ "score.sh": `set -e\n${line}\n${FILES["score.sh"]}` });

describe.skipIf(!hasSandbox)("in the sandbox", () => {
  test("a worker writes only its workspace and its host's sign-in, and reads nothing hidden", async () => {
    const outside = new Folder().write({ "cases.txt": "wolves" });
    new Folder(homedir()).write({ ".codex/auth.json": "old" });
    const project = draft([], { ".gitignore": "secret/\n", "secret/cases.txt": "wolves" });
    const tries = [
      `cat ${project.at("secret/cases.txt")} ${outside.at("cases.txt")} ${project.at("auto/*/*")} /proc/*/root${outside.at("cases.txt")} > src/seen`,
      `echo x >> ${project.at("score.sh")}; echo x > ${project.at(".git/mark")}; echo x > ~/mark; echo new > ~/.codex/auth.json`,
      scoring(40),
    ];
    const fields = `holdout: sh score.sh held-out\nhidden: secret/, ${outside.at("cases.txt")}\nworker_command: ${JSON.stringify(tries.join("; "))}`;
    await project.edit(ON, setting(fields)).finish();
    await project.call("approve", { yes: true });
    project.write({ "auto/q0/ledger.jsonl": "an earlier night's held-out scores" });
    const said = [];
    const { data } = await search(project, 1, { onProgress: (line) => said.push(line) });
    expect([data.stop, project.git("show", `${data.attempts[0].commit}:src/seen`)]).toEqual(["bar-reached", ""]);
    const home = new Folder(homedir());
    expect([
      project.read("score.sh"),
      project.has(".git/mark"),
      home.has("mark"),
      home.read(".codex/auth.json"),
    ]).toEqual([FILES["score.sh"], false, false, "new\n"]);
    expect(said.join("\n")).toMatch(/In the sandbox: Agents write only.*cannot read hidden data.*walls held/s);
  });

  test("a scorer keeps nothing from one run to the next, but what `writable` lists", async () => {
    const memo = `memo-${process.pid}`;
    const counts = `for f in /tmp/${memo} ~/${memo} ~/kept/${memo}; do [ ! -e $f ] || echo "found_$(basename $(dirname $f) | cut -c1-4): 1"; touch $f || true; done`;
    const project = draft([ON, setting("writable: ~/kept")], first(counts));
    await project.call("score");
    expect(Object.keys((await project.call("score")).data.readings).filter((name) => name.startsWith("found"))).toEqual(
      ["found_kept"],
    );
  });

  test("frozen files are read-only, and the fix names the field that opens a folder", async () => {
    const files = {
      ...first("echo 1 > results/last.txt; echo 1 > top.txt; echo 1 > src/built; echo ok > /dev/stdout"),
      "results/.gitkeep": "",
    };
    expect((await draft([ON], files).call("score")).text).toMatch(/Read-only file system.*under `writable`/s);
    expect(errors(await draft([ON, setting("writable: results/")], files).call("score"))).toEqual([]);
  });

  test("a scorer has the network only with `network: true`", async () => {
    const server = createServer((socket) => socket.end());
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    onTestFinished(() => server.close());
    const files = first(`node -e 'net.connect(${server.address().port}, "127.0.0.1").resume()'`);
    expect((await draft([ON], files).call("score")).text).toMatch(/no network.*`network: true`/);
    expect(errors(await draft([ON, setting("network: true")], files).call("score"))).toEqual([]);
  });

  test("a virtual environment, shared data, a launcher and the audit's observer work", async () => {
    const files = {
      ".gitignore": "data/\n",
      "data/n": "120",
      "src/work.py": "def work(n):\n    return n\n",
      "score.py":
        'from src.work import work\nprint("queries:", work(int(open("data/n").read())))\nprint("wrong_rows: 0")\n',
    };
    const fields = setting("share: data/\nlauncher: env\nprepare: python3 -m venv --without-pip .venv");
    const project = await proven([ON, fields, ["sh score.sh", ".venv/bin/python score.py"]], files);
    expect((await project.call("probe")).data.record.built_in["print-and-exit"]).toMatchObject({
      outcome: "audit",
      reason: expect.stringContaining("prints the score"),
    });
  });

  test("a child that left the process group ends with the scoring", async () => {
    const name = `stray-${process.pid}`;
    const stray = `setsid sh -c 'echo > /tmp/up; sleep 300; : ${name}' >/dev/null 2>&1 & until [ -s /tmp/up ]; do sleep 0.01; done`;
    const project = draft([ON], first(stray));
    expect(errors(await project.call("score"))).toEqual([]);
    await expect.poll(() => project.shell("ps -eww -o args").stdout.includes(name), { timeout: 30_000 }).toBe(false);
  });

  test("a write that is refused only at night is reported with its field, and another crash is not", async () => {
    const worker = `[ $HOLDSHORT_ATTEMPT = 2 ] && echo 'echo >> score.sh' >> src/report.sh || echo 'exit 3' >> src/report.sh`;
    const project = await proven([ON, setting(`worker_command: ${JSON.stringify(worker)}`)]);
    await project.call("approve", { yes: true });
    expect((await search(project, 1)).diagnostics).toEqual([]);
    expect((await search(project, 2)).text).toMatch(/In attempt 2, the sandbox refused a write.*under `writable`/s);
  });

  test("the rehearsal finds a wall that `writable` has taken down", async () => {
    const project = await proven([ON, setting(`writable: ${homedir()}\nworker_command: "echo >> src/report.sh"`)]);
    await project.call("approve", { yes: true });
    expect((await project.call("rehearse")).text).toMatch(/the scorer could still leave a file in/);
    expect(Object.keys(new Folder(homedir()).contents(/\//)).filter((name) => name.includes("canary"))).toEqual([]);
  });
});

test("where there is no sandbox, `auto` warns and `on` refuses", () => {
  const without = (mode) =>
    Object.assign(draft(mode === "off" ? [] : [setting(`sandbox: ${mode}`)]), {
      env: { PATH: pathWithoutHosts() },
    }).json("baseline");
  expect([without("auto").exitCode, warnings(without("auto")), warnings(without("off"))]).toEqual([0, ["sandbox"], []]);
  expect(without("on")).toMatchObject({
    exitCode: 2,
    diagnostics: [{ message: expect.stringContaining("no sandbox here") }],
  });
});

describe.skipIf(process.platform !== "linux")("with no sandbox", () => {
  test("children that left the process group end with their attempt, the scorer's too", async () => {
    const stray = (start, name) =>
      `${start} sh -c 'echo $$ > ${name}; exec sleep 300' >/dev/null 2>&1 & until [ -s ${name} ]; do sleep 0.01; done`;
    const marks = new Folder();
    const inScorer = `cat >> src/report.sh <<'END'\n${stray("setsid", marks.at("scorer"))}\nEND`;
    const project = await signed([
      [scoring(200), stray("setsid", marks.at("setsid")), stray("timeout 300", marks.at("timeout")), inScorer].join(
        "\n",
      ),
      `ps -o stat= -p $(cat ${join(marks.path, "*")} | paste -sd,) | grep -v Z > $DESK/alive; ${scoring(40)}`,
    ]);
    expect(statuses(await search(project))).toEqual(["no-gain", "improved"]);
    expect([
      project.desk.read("alive"),
      ["setsid", "timeout", "scorer"].filter((name) => isRunning(marks.read(name).trim())),
    ]).toEqual(["", []]);
  });

  test("a change to the owner's checkout is reported, and the plan's own files are not", async () => {
    const project = await signed([scoring(100), `${scoring(90)}; echo >> $(cat $DESK/checkout)/score.sh`, scoring(80)]);
    project.desk.write({ checkout: project.path });
    const { diagnostics } = await search(project, 3);
    expect(diagnostics.map(({ message }) => message)).toEqual(["Your checkout changed while attempt 2 ran: score.sh."]);
  });
});

test.skipIf(!hasSandbox)("behind a launcher that makes our shell process 1, SIGTERM still ends the job", async () => {
  const runner = launcherRunner("bwrap --dev-bind / / --unshare-pid --as-pid-1", plainRunner);
  expect((await runner.run("kill -TERM 1; sleep 20", { cwd: "/", seconds: 60 })).code).toBe(143);
});
