import { spawn } from "node:child_process";
import { once } from "node:events";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { BIN, Folder, isRunning, until } from "../support/folder.ts";
import { draft, proven, repository, scoredBy } from "../support/sample.ts";

describe("the Stop hook", () => {
  const hook = (project, input, ...flags) =>
    Object.assign(project, { input }).run("setup", "done", "--format", "hook", ...flags);

  test("blocks an unmet plan, with the next step and leave to wait", () => {
    for (const input of ['{"stop_hook_active": false}', "", "not JSON"]) {
      expect(hook(draft(), input)).toMatchObject({
        status: 2,
        stdout: "",
        stderr: expect.stringMatching(/Next: holdshort setup step 6\n.*you may stop/),
      });
    }
  });

  test("does not block twice, without a plan, on a pass, or on our own trouble", async () => {
    const absent = draft([scoredBy("sh /nowhere/score.sh")]);
    const runs = [
      hook(draft(), '{"stop_hook_active": true}'),
      hook(repository(), "{}"),
      hook(await proven(), "{}"),
      hook(draft(), "{}", "--wrong"),
      hook(absent, "{}"),
    ];
    expect(runs.map(({ status }) => status)).toEqual([0, 0, 0, 1, 1]);
  });

  test("is silent inside our own agents, and runs no scorer there", async () => {
    const marks = new Folder();
    const project = await proven([scoredBy(`echo >> ${marks.at("calls")}; sh score.sh`)]);
    const calls = marks.read("calls");
    project.env.HOLDSHORT_ROLE = "worker";
    expect(hook(project, "{}", "--live", "--approved")).toMatchObject({ status: 0, stdout: "", stderr: "" });
    expect([marks.read("calls"), project.run("setup", "done", "--approved").status]).toEqual([calls, 1]);
    project.env.HOLDSHORT_ROLE = "";
    expect(hook(project, "{}", "--approved").status).toBe(2);
  });

  test("does not wait for a stdin that stays open", async () => {
    const child = spawn(process.execPath, [BIN, "setup", "done", "--format", "hook"], { cwd: draft().path });
    expect(await once(child, "exit")).toEqual([2, null]);
  });
});

describe("mcp", () => {
  async function connect(project) {
    const client = new Client({ name: "test", version: "1" });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp"], cwd: project.path, env: process.env }),
    );
    onTestFinished(() => client.close());
    return client;
  }

  test("serves the eight tools, as text and as the JSON result, with progress", async () => {
    const project = draft();
    const client = await connect(project);
    const call = (name, args = {}, options = {}) => client.callTool({ name, arguments: args }, options);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
      "begin",
      "step",
      "done",
      "role",
      "score",
      "baseline",
      "probe",
      "try",
    ]);

    const { exitCode: _, ...json } = project.json("setup", "step", "2");
    expect(await call("step", { step: 2 })).toMatchObject({
      structuredContent: json,
      content: [{ type: "text", text: project.run("setup", "step", "2").stdout.trimEnd() }],
    });
    expect((await call("begin")).structuredContent.data.page.step).toBe(6);
    expect(await call("done")).toMatchObject({ isError: false, structuredContent: { ok: false } });
    expect((await call("score")).structuredContent.data.readings.queries).toBe(120);
    const progress = [];
    await call("baseline", {}, { onprogress: ({ message }) => progress.push(message) });
    expect(progress.join("\n")).toContain("Repeat 1 of 3");
    const [review] = (await call("role", { role: "design" })).content[0].text.match(/- verdict:: accepted\n.*/);
    project.edit(["## Review\n", `## Review\n${review}\n`]);
    expect((await call("done", { live: true })).structuredContent.ok).toBe(true);
    expect((await call("step", { step: 99 })).isError).toBe(true);
    expect((await call("done", { cwd: "/nowhere" })).isError).toBe(true);
  });

  test("a host that shows only the structured part still gets the words for the owner", async () => {
    const client = await connect(await proven());
    const { content, structuredContent } = await client.callTool({ name: "done", arguments: {} });
    expect(structuredContent.text).toMatch(/owner's signature/);
    expect(structuredContent.text).toBe(content[0].text);
  });

  test("cancelling a call ends its scorer", async () => {
    const marks = new Folder();
    const client = await connect(
      draft([scoredBy(`echo $$ > ${marks.at("new")}; mv ${marks.at("new")} ${marks.at("pid")}; sleep 600`)]),
    );
    const controller = new AbortController();
    const call = client.callTool({ name: "score", arguments: {} }, { signal: controller.signal });
    await until(() => marks.has("pid"));
    controller.abort();
    await expect(call).rejects.toThrow();
    await until(() => !isRunning(Number(marks.read("pid"))));
  });
});
