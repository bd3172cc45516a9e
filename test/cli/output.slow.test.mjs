import { execFileSync, spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { expect, test } from "vitest";
import { BIN, errors, Folder } from "../support/folder.ts";
import { draft, PLAN, proven, replaced, scoredBy, scorerGiving } from "../support/sample.ts";

const HOSTILE = "\x1b[2J\x9b\u202e<b>&]]>100%\\n::error::forged\\n##[error]forged";

test.for([
  [[]],
  [["setup"]],
  [["setpu"]],
  [["setup", "done", "--lve"]],
  [["setup", "role"]],
  [["baseline", "--repeats", "3.5"]],
  [["setup", "done", "--format", "xml"]],
])("%j is a usage error, as text and as one JSON object", ([args]) => {
  const project = draft();
  expect(project.run(...args)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("error [usage]"),
  });
  const result = project.json(...args);
  expect([result.exitCode, errors(result)]).toEqual([2, ["usage"]]);
});

test("JSON has the documented shape, and progress goes to stderr", () => {
  const project = draft([["queries <= 40", "queries >= 40"]]);
  const { stdout, stderr } = project.run("baseline", "--json");
  expect(stderr).toContain("Repeat 1 of 3");
  expect(JSON.parse(stdout)).toEqual({
    format: 1,
    ok: false,
    command: "baseline",
    data: { path: "auto/q1/plan.md", record: expect.any(Object) },
    diagnostics: [
      {
        check: "objective-op",
        step: 5,
        severity: "error",
        message: expect.any(String),
        fix: expect.any(String),
        file: "auto/q1/plan.md",
        line: 26,
        column: 15,
      },
    ],
    next: "holdshort setup step 5",
  });
});

test("when it is not on PATH, or only lent to it by npm, printed commands still run", () => {
  const lent = new Folder();
  lent.shell(`mkdir -p node_modules/.bin && ln -s '${BIN}' node_modules/.bin/holdshort`);
  const plain = `${dirname(process.execPath)}:/usr/bin:/bin`;
  for (const env of [{ PATH: plain }, { PATH: `${lent.at("node_modules/.bin")}:${plain}`, npm_execpath: "npm" }]) {
    const project = Object.assign(draft(), { env });
    const { next } = project.json("setup", "done");
    project.env = { PATH: plain };
    const [, command] = project.shell(next).stdout.match(/Run `(.*? baseline)`/);
    expect(project.shell(command).status).toBe(0);
  }
});

test("GitHub annotations are escaped, and placed from the top of the repository", () => {
  const project = draft().write({
    "auto/a,b:c/plan.md": replaced(PLAN, ["queries <= 40", "queries >= 40"], ["bar:: 40", "bar:: 5%"]),
  });
  const { stdout, status } = new Folder(project.at("src")).run("setup", "done", "--format", "github");
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^::error file=auto\/a%2Cb%3Ac\/plan\.md,line=36,col=3,title=holdshort objective::`bar:: 5%25` .*%0AUnder /m,
  );
});

test("what a scorer prints stays text in every format", async () => {
  const flag = new Folder();
  const project = await proven([
    scoredBy(`if [ -e ${flag.at("on")} ]; then printf '%b' '${HOSTILE}' >&2; exit 1; fi; sh score.sh`),
  ]);
  flag.write({ on: "" });
  const [text, json, github, junit] = ["text", "json", "github", "junit"].map(
    (format) => project.run("setup", "done", "--live", "--format", format).stdout,
  );
  for (const output of [text, json, github, junit]) {
    expect(output).toContain("forged");
    expect([..."\x1b\x9b\u202e"].filter((mark) => output.includes(mark))).toEqual([]);
    expect(output).not.toMatch(/^\s*::error::forged/m);
  }
  expect(github.split("\n").filter((line) => line.includes("##[") && !line.startsWith("::error "))).toEqual([]);
  expect(XMLValidator.validate(junit)).toBe(true);
  expect(junit).not.toContain("<b>");
});

test("JUnit has a case for each page, and fails when the gate does", async () => {
  const report = (project) => {
    const { stdout } = project.run("setup", "done", "--format=junit");
    return new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" }).parse(stdout).testsuites.testsuite;
  };
  expect(report(await proven())).toMatchObject({ name: "auto/q1/plan.md", tests: "8", failures: "0", skipped: "0" });
  expect(report(await proven([], scorerGiving([120], 120))).testcase[5].failure.type).toBe("scorer-responds");
  expect(report(draft().write({ "auto/q1/plan.md": "" }))).toMatchObject({ tests: "9", failures: "1", skipped: "8" });
  expect(report(new Folder())).toMatchObject({ tests: "1", failures: "1" });
});

// util-linux's `script` gives the command a real terminal.
const hasScript = spawnSync("script", ["--version"]).status === 0;
const onTerminal = (project, line, input = "") =>
  execFileSync("script", ["-qc", `${line}; true`, "/dev/null"], {
    cwd: project.path,
    input,
    encoding: "utf8",
    env: { ...process.env, TERM: "xterm" },
  });

test.runIf(hasScript)("colour only on a terminal, and not with NO_COLOR", async () => {
  const project = await proven();
  const outputs = [
    onTerminal(project, "holdshort setup done"),
    onTerminal(project, "NO_COLOR=1 holdshort setup done"),
    project.run("setup", "done").stdout,
  ];
  expect(outputs.map((output) => output.includes("\x1b["))).toEqual([true, false, false]);
});

test.runIf(hasScript)("on a terminal, approve asks, and only a yes signs", async () => {
  const project = await proven();
  expect(onTerminal(project, "holdshort approve", "\n")).toContain("Sign this plan? [y/N]");
  expect(project.read()).not.toContain("approved_hash");
  onTerminal(project, "holdshort approve", "y\n");
  expect(project.read()).toContain("approved_hash");
});
