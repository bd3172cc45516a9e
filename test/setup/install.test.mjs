import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { errors, Folder } from "../support/folder.ts";
import { proven } from "../support/sample.ts";

describe("install", () => {
  const [AGENTS, CLAUDE] = [".agents", ".claude"].map((folder) => `${folder}/skills/holdshort/SKILL.md`);
  const statesOf = ({ data }) => data.files.map(({ state }) => state);

  test("writes one short skill twice, which leaves a baseline fresh", async () => {
    const project = await proven();
    expect(statesOf(project.json("install"))).toEqual(["written", "written"]);
    const [, head, body] = project.read(AGENTS).split("---\n");
    expect(parse(head)).toEqual({ name: "holdshort", description: expect.stringMatching(/^.{20,1024}$/) });
    expect(body.match(/(?<=`holdshort )[a-z -]*[a-z]/g)).toEqual(["setup begin", "try", "try --keep"]);
    expect(project.read(CLAUDE)).toBe(project.read(AGENTS));
    expect(errors(await project.commit().done())).toEqual([]);
  });

  test("updates its own text, and keeps the user's", async () => {
    const project = new Folder();
    await project.call("install", { program: "an-older-text" });
    const mine = project.read(CLAUDE).replace("one page", "one whole page");
    expect(statesOf(await project.write({ [CLAUDE]: mine }).call("install"))).toEqual(["written", "kept"]);
    expect([statesOf(await project.call("install")), project.read(CLAUDE)]).toEqual([["unchanged", "kept"], mine]);
  });
});
