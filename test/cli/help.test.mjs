import { expect, test } from "vitest";
import { BIN, Folder } from "../support/folder.ts";
import { FLAG_CASES } from "./flag-cases.mjs";
import { commandsOf, newProgram } from "./program.mjs";

/** Parses a line with the real program, and stops before the command's action. */
function parse(words) {
  const program = newProgram().hook("preAction", (_, command) => {
    throw { reached: commandsOf(program).find((known) => known.command === command).words };
  });
  return program.parseAsync(words, { from: "user" }).catch((thrown) => thrown);
}

function printedBy(words) {
  let printed = "";
  const program = newProgram();
  for (const { command } of commandsOf(program)) command.configureOutput({ writeOut: (text) => (printed += text) });
  expect(() => program.parse(words, { from: "user" })).toThrow(expect.objectContaining({ exitCode: 0 }));
  return printed;
}

const COMMANDS = commandsOf().map(({ words }) => [words]);

test.for(COMMANDS)("the help of %j has examples of that command, and each parses", async ([words]) => {
  const [, section = ""] = printedBy([...words, "--help"]).split(/^Examples?:\n/m);
  const examples = section.split("\n").filter(Boolean);
  expect(examples).not.toEqual([]);
  for (const example of examples) {
    const [name, ...typed] = example.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
    expect([name, ...typed.slice(0, words.length)]).toEqual(["holdshort", ...words]);
    expect(await parse(typed)).toEqual({ reached: expect.arrayContaining(words) });
  }
});

test.for(COMMANDS)("`help` before %j, or before its last word, is its --help", ([words]) => {
  const help = printedBy([...words, "--help"]);
  expect(help).toContain(["Usage: holdshort", ...words, ""].join(" "));
  expect(printedBy(["help", ...words])).toBe(help);
  expect(printedBy(words.toSpliced(-1, 0, "help"))).toBe(help);
});

test("--help says where to start in its first lines, and does not load the wizard", () => {
  const folder = new Folder().write({
    "loaded.cjs": 'process.on("exit", () => console.error([...require(process.argv[1]).loaded.keys()].join()));',
  });
  const [help, step] = ["--help", "setup step"].map((line) => folder.shell(`node -r ./loaded.cjs '${BIN}' ${line}`));
  expect(help.status).toBe(0);
  expect(help.stdout.split("\n").slice(0, 5).join("\n")).toMatch(/holdshort init.*holdshort setup begin/s);
  expect([help, step].map(({ stderr }) => stderr.includes("/cli/wizard-"))).toEqual([false, true]);
});

test.for([
  ["done", "done", "Did you mean `holdshort setup done`? See `holdshort --help`."],
  ["dnoe --live", "dnoe", "Did you mean `holdshort setup done`? See `holdshort --help`."],
  ["lint", "lint", "Did you mean `holdshort brief lint`? See `holdshort --help`."],
  ["setpu", "setpu", "Did you mean `holdshort setup`? See `holdshort --help`."],
  ["agent lst", "lst", "Did you mean `holdshort agent list`? See `holdshort agent --help`."],
  ["setup baseline", "baseline", "Did you mean `holdshort baseline`? See `holdshort setup --help`."],
  ["help done", "done", "Did you mean `holdshort setup done`? See `holdshort --help`."],
  ["help setup frobnicate", "frobnicate", "See `holdshort setup --help`."],
])("`%s` is refused, with the nearest command if there is one", ([line, word, fix]) => {
  expect(new Folder().run(...line.split(" "))).toMatchObject({
    status: 2,
    stdout: "",
    stderr: `error [usage]: unknown command '${word}'\n  fix: ${fix}\n`,
  });
});

test("each declared flag has a case on a real command line, and each case a flag", () => {
  const declared = commandsOf().flatMap(({ command, words }) =>
    command.options.map(({ long }) => [...words, long].join(" ")),
  );
  expect(Object.keys(FLAG_CASES).sort()).toEqual(declared.sort());
});
