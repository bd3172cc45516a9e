import { expect, test } from "vitest";
import { DEFAULTS, FIELDS } from "../../src/plan/settings.ts";

/** Each field's meaning, and its default in words where `DEFAULTS` does not tell it. */
const ROWS = {
  format: ["The version of the plan's format. A newer one is refused.", "`1`"],
  repo: ["The folder of the code, relative to the folder that holds `auto/`. Other paths are relative to it."],
  base: ["The commit or ref that the search starts from."],
  editable: [
    "The files, folders or globs that an attempt may change. An entry that starts with `!` excludes. All other files are **frozen**, and plans always are.",
    "required",
  ],
  scorer: ["The [shell command that prints numbers](scorers.md).", "required"],
  test: ["A command that every attempt [has to pass](plan.md#the-test)."],
  compare: [
    "A command that prints what the code does with an input. Every attempt has to give [the base's results](comparison.md).",
  ],
  samples: ["Committed files or folders of example inputs for `compare`."],
  tolerance: ["The share by which a number that `compare` prints may differ.", "`1e-9`, and none for whole numbers"],
  prepare: [
    "A command that installs what a private clone needs, such as `npm ci`. [What it makes is kept](plan.md#preparing-and-building).",
  ],
  build: ["A command that compiles each commit once, before its test, comparison and score. It is not timed."],
  share: ["Untracked files or folders to link into each private clone."],
  watch: [
    "Other paths, anywhere, that the score depends on. `setup done --live` and the search notice when they change.",
  ],
  ignore: ["Tracked paths that cannot affect the score. Commits to them leave the baseline fresh."],
  depends: [
    "The tracked paths that can affect the score. Commits elsewhere leave the baseline fresh.",
    "all of `repo`",
  ],
  holdout: ["A second scorer, on other cases. A gain has to [hold there too](gains.md#a-held-out-score)."],
  hidden: ["Untracked or outside paths that only `holdout` may read."],
  sandbox: ["Whether to use [the sandbox](sandbox.md): `on`, `off`, or `auto` for where it works.", "`auto`"],
  network: ["Whether the scorer has the network in the sandbox.", "`false`"],
  writable: ["What else the scorer may write in the sandbox."],
  mode: ["`climb` always builds on the best attempt so far. `explore` also builds on others."],
  budget_hours: ["How long the search may run."],
  budget_usd: ["The most that the agents may [cost](agents.md#money), in US dollars."],
  budget_tokens: ["The most tokens that the agents may use."],
  stall: ["The search stops after this many attempts in a row with no gain."],
  attempt_minutes: ["The time that one attempt has for its change and its first score together."],
  min_gain: ["An attempt has to gain more than this to count as better, besides standing out from the noise.", "`0`"],
  rule: [
    "How many of the [further checks](plan.md#writing-a-check) have to hold: `all`, `any`, or a count such as `2-of-3`.",
  ],
  worker: ["The [agent that edits the code](agents.md#workers), a list of them, or `auto` to let Holdshort choose."],
  mcp: ["Whether workers and skeptics get the MCP servers that you set up in their host.", "`false`"],
  notify: ["A command that [hears the news](search.md#while-you-are-away) of a search."],
  worker_command: ["A command of your own to use in place of `worker`."],
  parallel: ["How many attempts run side by side, up to 64."],
  launcher: ["A command that [runs the scorer elsewhere](search.md#a-launcher)."],
  skeptics: ["How many agents [challenge each gain](search.md#skeptics), up to 9."],
  skeptic: ["The agent that acts as a skeptic. It does not follow `worker_command`.", "as `worker`"],
  skeptic_command: ["A command of your own to use in place of `skeptic`."],
  ceiling: ["What the scorer cannot show, in your own words. The report repeats it."],
  draft: ["Whether the plan is [unfinished](plan.md#drafts-and-closed-plans).", "`false`"],
  closed: ["Whether the owner has finished with the plan. `close` writes it."],
  guard: ["The [gain to keep](plan.md#keeping-the-gain). `close --guard` writes it."],
};

const INTRODUCTION = `# Fields of a plan

<!-- Written by test/docs/fields.test.mjs. To update: npx vitest run docs/fields -u -->

These settings stand at the top of [a plan](plan.md), as YAML between two \`---\` lines. Write a list as a YAML list, or
with commas between its entries. A field whose name starts with \`x-\` is yours to use as you like.

| Field | Default | Meaning |
|---|---|---|`;

function row(name) {
  const value = `${DEFAULTS[name] ?? ""}`;
  const [meaning, byDefault = value ? `\`${value}\`` : "none"] = ROWS[name];
  return `| \`${name}\` | ${byDefault} | ${meaning} |`;
}

test("docs/fields.md has a row for each field of a plan, and for no other", async () => {
  const names = Object.keys(FIELDS);
  expect(Object.keys(ROWS).toSorted()).toEqual(names.toSorted());
  await expect(`${[INTRODUCTION, ...names.map(row)].join("\n")}\n`).toMatchFileSnapshot("../../docs/fields.md");
});
