import { expect, test } from "vitest";
import { whatIsMissing } from "../../src/spec/missing-oracle.ts";
import { Folder } from "../support/folder.ts";

/** What a run on empty files shows to be missing, when it failed with this output. */
function missing(command, output, files = {}) {
  const { path } = new Folder().write(files);
  const [verifier, ruling] = [
    { command, artifactToVerify: ["a.txt"] },
    { passed: false, exitCode: 127, output },
  ];
  return whatIsMissing({ verifier, ruling, cwd: path, specFolder: "/spec", isDry: true })?.message;
}

test.for([
  ["sh check.sh", true],
  ["set -e\ncd . && sh check.sh 2>&1 | cat", true],
  ["sh check.sh # strict; no build", true],
  ["make && sh check.sh", false],
  ["make # first\nsh check.sh", false],
  ["sh check.sh $(make)", false],
  ["sh -c 'make; sh check.sh'", false],
  ["sh <<END\nmake\nsh check.sh\nEND", false],
])("in %j, an absent script is a fault: %s", ([command, isFault]) =>
  expect(missing(command, "sh: cannot open check.sh")).toBe(
    isFault ? "The oracle's script, `check.sh`, is not there." : undefined,
  ),
);

test.for([
  ['. "$PWD/a.txt"; solve', {}],
  ["bash -c 'source a.txt; solve'", {}],
  ["sh check.sh", { "check.sh": "if true; then\n\t. ./a.txt\nfi\nsolve" }],
  ["python3 check.py", { "check.py": 'import os\nexit(os.system("set -e; . ./a.txt; solve"))' }],
])("the candidate may define what %j calls", ([command, files]) =>
  expect(missing(command, "sh: 1: solve: not found", files)).toBeUndefined(),
);

test("a comment reads no candidate into the shell", () =>
  expect(missing("solve a.txt # not . ./a.txt", "sh: 1: solve: not found")).toMatch(/needs the program `solve`/));
