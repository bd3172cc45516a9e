import { mkdirSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Folder } from "../support/folder.ts";
import { briefOf, page } from "./support.mjs";

const using = (check, files) => new Folder().write({ "brief.md": briefOf(page(1, check)), ...files });
const done = (project, options) => project.done({ brief: "brief.md", ...options });
const found = ({ diagnostics }) => diagnostics.map(({ file, message }) => `${file}: ${message}`);
const stateOf = ({ data }) => data.plans[0].steps[0].state;
const USER = 'kind = "matches", file = "Dockerfile", pattern = "^USER "';

describe("message and fix", () => {
  test("lead the finding, which still names its cause", async () => {
    const project = using(`${USER}, message = "It runs as root.", fix = "Add \`USER node\`."`);
    expect((await done(project)).diagnostics).toMatchObject([
      {
        check: "matches",
        file: "Dockerfile",
        message: "It runs as root.\nThe file does not exist.",
        fix: "Add `USER node`.",
      },
    ]);
    expect((await done(project.write({ Dockerfile: "USER a" }))).diagnostics).toEqual([]);
  });

  test("are not said of a command that has not run", async () => {
    const project = using('kind = "command", run = "false", message = "The tests fail."');
    expect(
      [(await done(project)).text, (await done(project, { live: true })).text].map((text) =>
        text.includes("The tests fail."),
      ),
    ).toEqual([false, true]);
  });

  test("are left to a kind that has keys of those names", async () => {
    const keys = { message: { type: "texts" }, each: { type: "flag" } };
    const judge = ({ message }) => [{ severity: "error", message: message.join("+"), fix: "Mend it." }];
    const project = using('kind = "ours", message = ["a", "b"], each = true');
    expect(found(await done(project, { kinds: [{ kind: "ours", keys, judge }] }))).toEqual(["brief.md: a+b"]);
  });
});

describe("each", () => {
  const SERVICES = {
    "services/a/Dockerfile": "USER a",
    "services/[b]/main.go": "",
    "services/README.md": "",
    "services/.cache/x": "",
    "services/node_modules/x": "",
  };

  test("finds the folder that lacks the file, which a glob cannot", async () => {
    const project = using(`${USER}, each = "services/*"`, SERVICES);
    mkdirSync(project.at("services/empty"));
    expect(found(await done(project))).toEqual([
      "services/[b]/Dockerfile: The file does not exist.",
      "services/empty/Dockerfile: The file does not exist.",
    ]);
    project.write({ "services/[b]/Dockerfile": "USER b", "services/empty/Dockerfile": "USER c" });
    expect(stateOf(await done(project))).toBe("proven");
  });

  test("fails when no folder matches, unless if_present", async () => {
    expect(found(await done(using(`${USER}, each = "services/*"`)))).toEqual([
      "brief.md: No folder matches `services/*`.",
    ]);
    expect(stateOf(await done(using('kind = "command", run = "false", each = "x/*", if_present = true')))).toBe(
      "not-applicable",
    );
  });

  test("runs a command in each folder, and lets any choose in each", async () => {
    const running = using('kind = "command", run = "test -f Dockerfile", each = "services/*/"', SERVICES);
    expect(found(await done(running))).toEqual([expect.stringContaining("has not run")]);
    expect(found(await done(running, { live: true }))).toEqual([
      "services/[b]: `test -f Dockerfile` exited with code 1.",
    ]);
    const either = `kind = "any", each = "services/*", of = [{ ${USER} }, { kind = "matches", file = "*.go", pattern = "^" }]`;
    expect(stateOf(await done(using(either, SERVICES)))).toBe("proven");
  });

  test("passes over the skeleton, and stays in the current folder", async () => {
    const project = using(`${USER}, each = "*"`, { "a/Dockerfile": "USER a", "skeleton/x": "" });
    symlinkSync("a", project.at("alias"));
    expect(stateOf(await done(project))).toBe("proven");
    symlinkSync(new Folder().write({ Dockerfile: "USER a" }).path, project.at("far"));
    expect(found(await done(project))).toEqual(["far: It is a link that leads outside the current folder."]);
    expect((await done(using(`${USER}, each = "../*"`))).exitCode).toBe(2);
  });
});

describe("value", () => {
  const FILE = `replicas: 3
port: "80"
zero: 0
image: registry/pay:1.2
tags: [web, 7]
paths: { "*": src, lib: TBD }
jobs:
  test: { timeout: 10, steps: [{ run: a }, { run: b }] }
  lint: { steps: [{ run: c }, { uses: d }] }
none: {}
`;
  test.for([
    ['path = "tags", contains = "web"', []],
    ['path = "tags", contains = 7', []],
    ['path = "tags", contains = "we"', ['`tags` is `["web",7]`.']],
    ['path = "image", contains = "/pay:"', []],
    ['path = "jobs", contains = "lint"', []],
    ['path = "gone", contains = "a"', ["`gone` is not set."]],
    ['path = "replicas", min = 3, max = 3', []],
    ['path = "zero", max = 0', []],
    ['path = "zero", min = 0.5', ["`zero` is read as the number `0`."]],
    ['path = "port", min = 1', ['`port` is `"80"`.']],
    ['path = "jobs.*.steps"', []],
    ['path = "jobs.*.timeout", max = 30', ["`jobs.lint.timeout` is not set."]],
    ['path = "jobs.*.steps[*].run"', ["`jobs.lint.steps.1.run` is not set."]],
    ['path = "none.*"', ["`none.*` is not set."]],
    ['path = "paths.*"', []],
  ])("%s", async ([keys, expected]) => {
    const result = await done(using(`kind = "value", file = "a.yml", ${keys}`, { "a.yml": FILE }));
    expect(result.diagnostics.map(({ message }) => message)).toEqual(expected);
  });

  test.for(["min = 2, max = 1", 'contains = ""', 'min = "1"'])("%s is a fault of the brief", async (keys) => {
    expect((await done(using(`kind = "value", file = "a.yml", path = "a", ${keys}`))).exitCode).toBe(2);
  });
});
