// A plan's life in a team: drafted, handed over, listed, closed and guarded.
import { describe, expect, test } from "vitest";
import { scoring, search, signed } from "../search/support.mjs";
import { errors, Folder, PLAN_PATH } from "../support/folder.ts";
import { barAt, draft, PLAN, proven, setting } from "../support/sample.ts";

test("a draft is listed and skipped, is still served, and cannot be signed", async () => {
  const project = draft([setting("draft: true")]);
  expect(await project.done({ approved: true })).toMatchObject({
    ok: true,
    data: { plans: [{ path: PLAN_PATH, draft: true }] },
    text: expect.stringContaining("nothing of it is proven"),
  });
  expect([(await project.done({ plan: PLAN_PATH })).ok, (await project.call("begin")).data.page.step]).toEqual([
    false,
    6,
  ]);
  expect((await (await project.finish()).call("approve", { yes: true })).text).toMatch(
    /is a draft, so it cannot be signed/,
  );
  expect((await project.edit(["draft: true\n", ""]).call("approve", { yes: true })).ok).toBe(true);
  expect(errors(await project.edit(setting("draft: true")).call("run", { yes: true }))).toEqual(["approval"]);
  expect(errors(await project.done({ approved: true }))).toEqual(["approval"]);
});

test("the JSON hands over what the text does", async () => {
  const project = await proven([...barAt("0.5 * base"), ["wrong_rows == 0", "scorer.passed == 1"]]);
  const handoff = async () => (await project.done()).data.plans[0].handoff;
  expect(await handoff()).toEqual({
    today: { address: "queries", score: 120, deviation: 0, repeats: 3 },
    bar: { score: 60, direction: "min", written: "0.5 * base" },
    warnings: [expect.stringContaining("built-in address")],
    signed: false,
    owner: { action: "Read the plan, and sign it.", command: "holdshort approve" },
  });
  await project.call("approve", { yes: true });
  expect(await handoff()).toMatchObject({ signed: true, owner: { command: "holdshort run" } });
  project.commit({ "src/new.sh": "" });
  expect(await handoff()).toBeUndefined();
});

test("list gives each plan's state and result", async () => {
  const project = await signed([scoring(90)]);
  await search(project, 1);
  const drafted = PLAN.replace("base: HEAD", "draft: yes");
  project.write({ "auto/q2/plan.md": PLAN, "auto/q3/plan.md": drafted, "auto/q4/plan.md": "?" });
  expect(project.run("list").stdout.replace(/ {2,}/g, "|").trim().split("\n")).toEqual([
    "|auto/q1/plan.md|signed|queries 120 to 90 in 1 attempt, short of the bar",
    "|auto/q2/plan.md|open, at step 6|not run",
    "|auto/q3/plan.md|draft|not run",
    "|auto/q4/plan.md|unreadable|not run",
  ]);
  expect(new Folder().json("list")).toMatchObject({ exitCode: 0, data: { plans: [] } });
});

test("closing a plan that is not signed is the owner's word, and never a signature", async () => {
  const project = draft();
  expect([(await project.call("close")).exitCode, project.read()]).toEqual([2, PLAN]);
  expect((await project.call("close", { yes: true })).ok).toBe(true);
  expect((await project.done({ approved: true })).data.plans).toMatchObject([{ closed: true }]);
  expect((await project.copy().edit(["at most 40", "at most 4"]).done()).ok).toBe(false);
  await project.edit(["closed: true\n", ""]).finish();
  expect(errors(await project.done({ approved: true }))).toEqual(["approval"]);
});

describe("close --guard", () => {
  const at = (queries) => ({ "src/report.sh": `QUERIES=${queries}\nWRONG=0\n` });
  const live = async (project) => errors(await project.done({ live: true, approved: true }));

  test("keeps an exact gain, once the winner is merged", async () => {
    const project = await signed([scoring(30)]);
    await search(project, 1);
    const before = project.read();
    expect([(await project.call("close", { guard: true })).text, project.read()]).toEqual([
      expect.stringMatching(/not have the gain yet/),
      before,
    ]);
    expect((await project.commit(at(30)).call("close", { guard: true })).ok).toBe(true);
    expect(await live(project.commit(at(29)).clone("--depth=1"))).toEqual([]);
    project.commit(at(31));
    expect([await live(project), (await project.done()).ok]).toEqual([["guard"], true]);
    expect((await project.done({ live: true })).text).toContain("queries is 31 at HEAD, and the winner's was 30");
    expect(await live(project.commit({ "src/report.sh": "" }))).toEqual(["guard"]);
    expect(await live(project.commit(at(30)).edit([/guard: .*/, "guard: soon"]))).toEqual(["guard"]);
  });

  test("with a noisy scorer it measures both, on a slower machine and in a clone that lacks the winner", async () => {
    const machine = new Folder().write({ percent: "100", calls: "" });
    const score = `$((QUERIES * $(cat ${machine.at("percent")}) + $(wc -l < ${machine.at("calls")}) % 7))`;
    const scorer = `set -eu\n. ./src/report.sh\necho >> ${machine.at("calls")}\necho queries: ${score}\necho wrong_rows: $WRONG\n`;
    const project = await signed([scoring(30)], barAt("0.5 * base"), { "score.sh": scorer });
    await search(project, 1);
    expect((await project.commit(at(30)).call("close", { guard: true })).ok).toBe(true);
    project.commit().commit({ "README.md": "" });
    machine.write({ percent: "150" });
    expect(await live(project.clone())).toEqual([]);
    machine.write({ percent: "50" });
    expect(await live(project.commit(at(33)).clone())).toEqual(["guard"]);
    expect((await project.clone("--depth=1").done({ live: true })).exitCode).toBe(2);
  });

  test("a noisy guard does not take the commit that moved its package for the winner", async () => {
    const calls = new Folder().write({ calls: "" }).at("calls");
    const scorer = `. ./src/report.sh\necho >> ${calls}\necho queries: $((QUERIES * 100 + $(wc -l < ${calls}) % 7))\necho wrong_rows: $WRONG\n`;
    const project = await signed([scoring(30)], barAt("0.5 * base"), { "score.sh": `set -eu\n${scorer}` });
    await search(project, 1);
    await project.commit(at(30)).call("close", { guard: true });
    project.commit().shell("mkdir app && git mv auto src score.sh app/");
    const { exitCode, text } = await project
      .commit({ "app/src/report.sh": "QUERIES=120\nWRONG=0\n" })
      .clone()
      .done({ live: true });
    expect([exitCode, text]).toEqual([1, expect.stringContaining("have moved since the winner")]);
  });

  test("needs a gain", async () => {
    const project = await signed();
    await search(project, 1);
    expect((await project.call("close", { guard: true })).text).toMatch(/no confirmed gain/);
  });
});
