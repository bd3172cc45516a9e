// The wizard for a person: first on a real pseudo-terminal, then with answers given in memory.
import { describe, expect, test } from "vitest";
import { init } from "../../src/commands/init/init.ts";
import { Stopped } from "../../src/commands/init/prompter.ts";
import { parsePlan } from "../../src/plan/plan.ts";
import { errors, Folder, isRunning, until } from "../support/folder.ts";
import { draft, proven, repository, scorerGiving } from "../support/sample.ts";
import { CTRL_C, ENTER, Terminal } from "../support/terminal.ts";

const AIM = "Fewer queries, with the same rows";

describe("at a terminal", () => {
  test("a dozen answers lead to a signed plan, Esc goes back, and Ctrl-C between two of them loses none", async () => {
    const project = repository();
    const first = new Terminal(project, "init");
    await first.at("better by morning", AIM + ENTER);
    await first.at("dull reason", "\x1b");
    await first.at("1 of 9", "");
    await first.at("better by morning");
    await first.at("dull reason");
    await first.at("score with `sh score.sh`");
    await first.at("Which number should improve?");
    await first.at("wrong_rows stays as it is");
    await first.at("Today `queries` is 120.");
    await first.at("worth it?", CTRL_C);
    expect([await first.ended, (await project.call("begin")).data.page.step]).toEqual([130, 5]);

    const second = new Terminal(project, "init");
    await second.at("worth it?", `20% fewer${ENTER}`);
    await second.at("░ Repeat", "");
    await second.at("Which agent", `\x1b[B${ENTER}`);
    await second.at("hunches", `Try one join${ENTER}`);
    await second.at("one thing to improve");
    await second.at("would all of these hold");
    await second.at("would at least one");
    await second.at("Sign now?", "y");
    expect(await second.ended).toBe(0);
    expect(errors(await project.done({ approved: true }))).toEqual([]);
    const plan = parsePlan(project.read());
    expect([plan.question, plan.objective, plan.guidance.remarks[0]]).toEqual([
      AIM,
      { address: "queries", direction: "min", bar: 96 },
      expect.stringMatching(/Owner: Try one join$/),
    ]);
    expect([plan.goal, plan.settings.worker]).toEqual([`${AIM}.`, "codex"]);
    expect(project.read()).toContain("- reviewer:: self\n");
    expect(project.git("status", "--porcelain", "-uall")).toBe("?? auto/q1/plan.md");
  });

  test("Ctrl-C while it measures ends the scorer too", async () => {
    const desk = new Folder();
    const terminal = new Terminal(draft([], { "score.sh": `echo $$ > ${desk.at("pid")}; exec sleep 600` }), "init");
    await until(() => desk.has("pid") && desk.read("pid").endsWith("\n"));
    await terminal.at("Scoring the base", CTRL_C);
    expect([await terminal.ended, isRunning(desk.read("pid").trim())]).toEqual([130, false]);
    expect(terminal.text).toContain("Next: holdshort init");
  });

  test("with none, it names the paged way and writes nothing", () => {
    const project = repository();
    const { status, stderr } = project.run("init");
    expect([status, stderr.includes("holdshort setup begin"), project.has("auto")]).toEqual([2, true, false]);
  });
});

/** Runs `init` with these answers, each as [words of its question, answer]. At any other question the person leaves. */
async function answering(project, ...script) {
  const told = [];
  const reply = async ({ message, choices, initial, check }) => {
    told.push(message);
    if (!script[0] || !message.includes(script[0][0])) throw new Stopped();
    const [, given = initial] = script.shift();
    const answer = typeof given === "function" ? given() : given;
    if (check?.(answer ?? "")) throw new Error(check(answer));
    if (!choices || Array.isArray(answer)) return answer ?? "";
    return choices.find(({ label }) => typeof answer !== "string" || label.includes(answer)).value;
  };
  const tell = (text) => told.push(text);
  const prompter = {
    text: reply,
    select: reply,
    several: reply,
    confirm: reply,
    tell,
    heading: tell,
    working: (work) => work(),
  };
  const result = await init({ cwd: project.path, prompter });
  expect(script, told.join("\n")).toEqual([]);
  return { ...result, told: told.join("\n"), last: told.at(-1) };
}

const REVIEW = [["one thing"], ["all of these"], ["at least one"]];

test("its first choice drafts a plan for a function, asks again after a slip, and commits only the calls", async () => {
  const project = repository({
    "a.mjs": "export const shout = (text) => text.toUpperCase();",
    "use.mjs": 'import { shout } from "./a.mjs"; shout("hello");',
  });
  project.write({ "staged.txt": "mine" }).git("add", "staged.txt");
  const choosing = (name) => [
    ["want to do", "function"],
    ["Which function", name],
    ["Which command", "node use.mjs"],
  ];
  const result = await answering(
    project,
    ...choosing("a.mjs:shuot"),
    ...choosing("a.mjs:shout"),
    ["Commit those", true],
    ["dull reason", false],
  );
  expect(result.told).toMatch(/Did you mean `shout`.*Kept +1 of 1.*2 of 9/s);
  expect(project.git("show", "--name-only", "--format=")).toBe("auto/q1/calls.jsonl\nauto/q1/timing.json");
  expect(project.git("status", "--porcelain")).toBe("A  staged.txt\n?? auto/q1/plan.md");
});

test("it takes over an agent's plan where that stands, and changes nothing that was written", async () => {
  const project = draft();
  const before = parsePlan(project.read());
  const result = await answering(project, ...REVIEW, ["Sign now", false]);
  const { question, goal, objective } = parsePlan(project.read());
  expect([question, goal, objective]).toEqual([before.question, before.goal, before.objective]);
  expect([result.exitCode, result.next, errors(await project.done({ approved: true }))]).toEqual([
    1,
    "holdshort approve",
    ["approval"],
  ]);
});

test("a signed plan is asked nothing", async () => {
  const project = await proven();
  await project.call("approve", { yes: true });
  const before = project.read();
  expect([(await answering(project)).next, project.read()]).toEqual(["holdshort run", before]);
});

test.for(
  ["## Goal", "<!-- faster", "- [ ] faster", "``` faster", "1. faster", "<<faster>>", "---"].map(
    (start) => `${start} than it is today`,
  ),
)("the answer %s stays text", async (aim) => {
  const project = repository();
  expect((await answering(project, ["by morning", aim])).last).toMatch(/dull reason/);
  expect(parsePlan(project.read()).question.replaceAll("\\", "")).toBe(aim);
});

test("a scorer that fails is shown, and can be changed on the spot", async () => {
  const typed = (scorer) => [
    ["prints the number", scorer],
    ["may an attempt change", "src/"],
    ["still pass"],
    ["installs"],
  ];
  const result = await answering(
    repository(),
    ...[
      ["by morning", AIM],
      ["dull reason", "stores the answers"],
      ["Is that right", "let me change"],
      ...typed("echo no data; false"),
    ],
    ...[["What now", "Change the scorer"], ...typed("sh score.sh")],
  );
  expect([result.told.includes("no data"), result.last]).toEqual([true, "Which number should improve?"]);
});

test("a bar within the noise is asked again, and nothing is measured again", async () => {
  const project = draft([[/40(?= —|\n)/g, "118"]], scorerGiving([110, 120, 130]));
  const result = await answering(
    project,
    ["What now", "Set the direction"],
    ["lower better", "lower is"],
    ["worth it", "half"],
  );
  expect([result.told.match(/Recorded the baseline/g).length, result.last]).toEqual([
    1,
    expect.stringMatching(/one thing/),
  ]);
  expect(project.read()).toContain("- [ ] queries <= 0.5 * base — a third of today's\n");
});

test("the owner may overrule there and then", async () => {
  const project = draft([[/40(?= —|\n)/g, "118"]], scorerGiving([110, 120, 130]));
  await answering(project, ["What now", "Overrule"], ["Why", "The night is quieter."], ...REVIEW, ["Sign now", true]);
  expect(parsePlan(project.read()).guidance.overrides).toMatchObject([
    { check: "bar-noise", said: "Owner: The night is quieter." },
  ]);
});

test("a no in the review is recorded as a rejection, and there is no signature past it", async () => {
  const project = draft();
  const result = await answering(project, ["one thing"], ["all of these"], ["at least one", false]);
  expect([result.last, errors(await project.done())]).toEqual(["What now?", ["review"]]);
  expect(project.read()).toContain("- cause:: cannot-discriminate\n");
});

test("a plan that cannot be read is left as it is, until the person has mended it", async () => {
  const project = draft();
  const sound = project.read();
  project.edit(["## Goal", "## Null"]);
  const mend = () => project.write({ "auto/q1/plan.md": sound }) && "Look again";
  expect((await answering(project, ["What now", mend])).told).toMatch(/appears twice.*Recorded the baseline/s);
});
