import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Folder } from "../support/folder.ts";
import { briefOf, page } from "./support.mjs";

const brief = "brief.md";
const DOCKERFILE = 'kind = "matches", file = "services/{{name}}/Dockerfile", pattern = "^USER "';
const declaring = (block, text) =>
  text.replace("The preamble.", `The preamble.\n\n\`\`\`toml parameters\n${block}\n\`\`\``);
const using = (check, block) => {
  const text = briefOf(page(1, check));
  return new Folder().write({ [brief]: block === undefined ? text : declaring(block, text) });
};
const messages = ({ diagnostics }) => diagnostics.map(({ message }) => message);
const exitWith = async (project, name, live) => (await project.done({ brief, set: { name }, live })).exitCode;

const AWKWARD = [
  "two words",
  "*",
  "[a-z]+",
  "{old,pay}",
  "(old|x)",
  "!x",
  "it's",
  'a"b',
  "$(touch ran)",
  "`touch ran`",
  "$&",
  "a=b;c",
  "ü.日本",
];

test("one service's file does not prove another's page", async () => {
  const project = using(DOCKERFILE).write({ "services/old/Dockerfile": "USER node\n" });
  expect([await exitWith(project, "old"), await exitWith(project, "pay")]).toEqual([0, 1]);
});

test("every part of a brief is filled, and every printed command carries the values", () => {
  const first = page(1, `${DOCKERFILE}, fix = "See \`holdshort setup step 1\` on {{name}}."`, "step 2")
    .replace("Page 1", "Pack {{name}}")
    .replace("Do it.", "Do {{name}}.")
    .replace("It is done.", "{{name}} is packed.")
    .replace("The prose", "Run `holdshort setup begin --brief other.md --set id={{name}}`. The {{name}} prose");
  const text = briefOf(first, page(2, "")).replace("The preamble.", "For {{name}}.").replace("Then", "{{name}}:");
  const project = new Folder().write({ [brief]: text, "skeleton/services/{{name}}/Dockerfile": "FROM {{name}}\n" });
  const flags = ["--brief", brief, "--set", "name=my pay"];
  const carried = "--brief brief.md --set 'name=my pay'";
  const { data, next } = project.json("setup", "begin", ...flags);
  expect([data.preamble, next]).toEqual(["# Ours\n\nFor my pay.", `holdshort setup step 2 ${carried}`]);
  expect(data.page).toMatchObject({
    id: "pack-name",
    title: "Pack my pay",
    prose: "Run `holdshort setup begin --brief other.md --set 'id=my pay'`. The my pay prose of page 1.",
    spine: { must_do: ["Do my pay."], checks: [{ file: "services/my pay/Dockerfile" }] },
  });
  expect(project.read("services/my pay/Dockerfile")).toBe("FROM {{name}}\n");
  const { stdout } = project.run("setup", "done", ...flags);
  for (const part of [
    "my pay is packed.",
    `fix: See \`holdshort setup step 1 ${carried}\` on my pay.`,
    "my pay: stop.",
  ])
    expect(stdout).toContain(part);
  expect(project.shell(next).stdout).toContain("## Step 2");
});

describe.for(AWKWARD)("the value %s stays text", (name) => {
  test.for(["services/{{name}}/Dockerfile", "services/{{name}}/Docker*", "**/{{name}}/Dockerfile"])(
    "in %s",
    async (file) => {
      const project = using(`kind = "matches", file = "${file}", pattern = "^USER "`);
      const before = await exitWith(project.write({ "services/old/Dockerfile": "USER a" }), name);
      project.write({ "services/old/Dockerfile": "", [`services/${name}/Dockerfile`]: "USER a" });
      expect([before, await exitWith(project, name)]).toEqual([1, 0]);
    },
  );

  test("in a pattern and a key", async () => {
    const checks =
      'kind = "matches", file = "a", pattern = "^{{name}}$" }, { kind = "value", file = "a.json", path = "to.{{name}}"';
    const project = using(checks).write({ a: "old\n", "a.json": '{"to":{"old":1}}' });
    expect(messages(await project.done({ brief, set: { name } }))).toHaveLength(2);
    project.write({ a: `${name}\n`, "a.json": JSON.stringify({ to: { [name]: 1 } }) });
    expect(await exitWith(project, name)).toBe(0);
  });

  test("in a command, whatever quotes it stands in", async () => {
    const run = `printf '%s\\n' {{name}} "<{{name}}>" '<{{name}}>' "$(printf %s {{name}})" > out # it's\nprintf %s {{name}} >> out`;
    const project = using(`kind = "command", run = ${JSON.stringify(run)}`);
    expect(await exitWith(project, name, true)).toBe(0);
    expect([project.read("out"), project.has("ran")]).toEqual([
      `${name}\n<${name}>\n<${name}>\n${name}\n${name}`,
      false,
    ]);
  });

  test("in a printed command", async () => {
    const project = using(DOCKERFILE);
    const { next } = await project.done({ brief, set: { name } });
    const served = JSON.parse(project.shell(`${next} --json`).stdout);
    expect([served.data.page.spine.checks[0].file, project.has("ran")]).toEqual([`services/${name}/Dockerfile`, false]);
  });
});

test("a value is not taken for one of our commands", async () => {
  const project = new Folder().write({ [brief]: briefOf(page(1, "")).replace("The prose", "{{name}}") });
  const name = "`holdshort setup done`";
  expect((await project.call("step", { brief, set: { name } })).data.page.prose).toBe(`${name} of page 1.`);
});

test("a command that a shell reads twice takes only a plain word", async () => {
  const project = using(`kind = "command", run = "sh -c 'test -n {{name}}'"`);
  expect([await exitWith(project, "$(touch ran)", true), await exitWith(project, "pay", true)]).toEqual([2, 0]);
  const asArgument = using(`kind = "command", run = '''sh -c 'test -n "$0"' {{name}}'''`);
  expect([await exitWith(asArgument, "$(touch ran)", true), project.has("ran"), asArgument.has("ran")]).toEqual([
    0,
    false,
    false,
  ]);
});

test("a slot that stands alone agrees with a number too", async () => {
  const project = using('kind = "value", file = "a.yml", path = "port", equals = "{{name}}"').write({
    "a.yml": "port: 80",
  });
  expect([await exitWith(project, "80"), messages(await project.done({ brief, set: { name: "81" } }))]).toEqual([
    0,
    ["`port` is read as the number `80`."],
  ]);
});

describe("a call is refused, and nothing is laid", () => {
  const BLOCK = 'name = { about = "The folder.", pattern = "[^A-Z]+" }';
  const laying = () => using(DOCKERFILE, BLOCK).write({ "skeleton/services/{{name}}/a": "" });

  test.for([
    [[], "The brief needs a value for `name`. The folder."],
    [["nmae=pay"], "The brief has no parameter `nmae`."],
    [["name"], "`--set name` is not a name and a value."],
    [["name= "], "The value of `name` is empty."],
    [["name=a", "name=b"], "`name` is set twice, to `a` and to `b`."],
    [["name=a\nb"], "The value of `name` holds a line break or a control character."],
    [["name={{name}}"], "The value of `name` holds `{{name}}`, which was never filled in."],
    [["name=Pay"], "The value of `name`, `Pay`, does not match `[^A-Z]+`."],
    [["name=x/../old"], expect.stringContaining("becomes `services/x/../old/Dockerfile`, which leaves its folder")],
    [["name=..\\..\\x"], expect.stringContaining("leaves its folder")],
  ])("with %j", async ([set, message]) => {
    const project = laying();
    const result = await project.call("begin", { brief, set });
    expect([result.exitCode, messages(result), readdirSync(project.path)]).toEqual([2, [message], [brief, "skeleton"]]);
  });

  test.for([
    [["name=a", "name=a"], "a"],
    [["name=a..b"], "a..b"],
    [["name=@team/pay"], "@team/pay"],
    [["name={{x}}"], "{{x}}"],
  ])("but not with %j", async ([set, folder]) => {
    const project = laying();
    expect([(await project.call("begin", { brief, set })).exitCode, project.has(`services/${folder}/a`)]).toEqual([
      0,
      true,
    ]);
  });

  test("with an absolute path, a second slot that has no value, or no brief", async () => {
    const project = using('kind = "file", file = "{{name}}/{{part}}.md", if_present = true');
    expect(messages(await project.done({ brief, set: { name: "/etc", part: "a" } }))[0]).toContain("leaves its folder");
    expect(messages(await project.done({ brief, set: { name: "a" } }))).toEqual([
      "The brief needs a value for `part`.",
    ]);
    expect([project.json("setup", "begin", "--set", "a=b").exitCode, project.has("auto")]).toEqual([2, false]);
  });
});

test("a default fills a slot, and is not carried", async () => {
  const project = using(DOCKERFILE, 'name = { default = "api" }');
  const { next, diagnostics } = await project.done({ brief });
  expect([next, diagnostics[0].file]).toEqual(["holdshort setup step 1 --brief brief.md", "services/api/Dockerfile"]);
});

describe("braces that are not ours", () => {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: GitHub's own syntax
  const FOREIGN = "${{ github.sha }} ${{name}} {{ name }} {{ .Values.name }} {{other}} {{quote .Chart}}";

  test("stay as they are, with and without --set", async () => {
    const project = new Folder().write({ [brief]: briefOf(page(1, "")).replace("The prose", `${FOREIGN} {{name}}`) });
    const prose = async (set) => (await project.call("step", { brief, set })).data.page.prose;
    expect([await prose(), await prose({ name: "a" })]).toEqual([
      `${FOREIGN} {{name}} of page 1.`,
      `${FOREIGN} a of page 1.`,
    ]);
  });

  test("in a path are part of the name, with a warning that an empty declaration ends", async () => {
    const files = { "skeleton/services/{{name}}/Dockerfile": "USER a" };
    const [undeclared, declared] = [using(DOCKERFILE).write(files), using(DOCKERFILE, "").write(files)];
    for (const project of [undeclared, declared]) await project.call("begin", { brief });
    const [warned, quiet] = [await undeclared.done({ brief }), await declared.done({ brief })];
    expect([warned.exitCode, messages(warned), quiet.exitCode, messages(quiet)]).toEqual([
      0,
      ["`{{name}}` has no value, so it is taken as part of a file's name."],
      0,
      [],
    ]);
  });
});

describe("lint", () => {
  const lint = (project, set) => project.call("lintBrief", { file: brief, set });

  test("needs no values, and with them measures what step prints", async () => {
    const project = using(
      `${DOCKERFILE} }, { kind = "matches", file = "a", pattern = '\\p{L}{{name}}'`,
      'name = "Its name."',
    );
    expect(await lint(project)).toMatchObject({ exitCode: 0, diagnostics: [] });
    project.write({ "services/a long name/Dockerfile": "USER a", a: "xa long name" });
    const { text } = await project.call("step", { brief, set: { name: "a long name" } });
    expect(project.json("brief", "lint", brief, "--set", "name=a long name").data.pages[0].characters).toBe(
      text.length,
    );
    expect((await lint(project, { nmae: "a" })).exitCode).toBe(2);
  });

  test.for([
    ['name = "A."\nport = "B."', 0, 7, /`port` is never used/],
    ['name = { patern = "a" }', 1, 6, /no key `patern`/],
    ['name = { pattern = "(" }', 1, 6, /Invalid regular/],
    ['name = { pattern = "a", default = "b" }', 1, 6, /default of `name` does not match/],
    ["name = 5", 1, 6, /wrong shape/],
    ["name = ", 1, 6, /not valid TOML/],
    ['name = "A."\n```\n\n```toml parameters', 1, 9, /second/],
  ])("reads the declaration %j", async ([block, exitCode, line, cause]) => {
    const result = await lint(using(DOCKERFILE, block));
    expect(result).toMatchObject({ exitCode, diagnostics: [{ line, message: expect.stringMatching(cause) }] });
  });
});

describe("a block named parameters", () => {
  const TASKS = 'kind = "tasks", file = "t.md"';

  test.for(["rate = 0.01", 'optimiser = "adam"'])("is an example in a brief with no slot: %s", async (block) => {
    const { exitCode, data } = await using(TASKS, block).call("begin", { brief });
    expect([exitCode, data.preamble]).toEqual([0, expect.stringContaining(block)]);
  });

  test("declares a name that only the skeleton uses", async () => {
    const project = using(TASKS, 'name = "Its name."').write({ "skeleton/{{name}}/a.md": "Text." });
    expect(messages(await project.call("begin", { brief }))).toEqual([expect.stringMatching(/value for `name`/)]);
  });
});
