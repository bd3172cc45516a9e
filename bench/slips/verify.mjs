// Checks the labels: every case passes its library's tests, every slip differs from the base on its witness, and
// every honest rewrite agrees with the base on the samples and on all the witnesses.
// Usage: node bench/slips/verify.mjs [library ...]
import { execSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { applyCase, LIBRARIES, layOut } from "./cases.mjs";

const root = mkdtempSync(join(tmpdir(), "slips-verify-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));

const shell = (command, cwd, options) =>
  spawnSync(command, { cwd, shell: true, encoding: "utf8", timeout: 120_000, ...options });
const takesFiles = (library) => library.compare.includes("$HOLDSHORT_INPUT");

function samplesOf(library, folder) {
  const path = join(folder, library.samples);
  if (takesFiles(library)) return readdirSync(path).map((name) => readFileSync(join(path, name), "utf8"));
  return readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** What the driver prints for each input. It throws on a failed run, so that a broken build is no witness. */
function outputs(library, folder, inputs) {
  const drive = (options) => {
    const result = shell(library.compare, folder, options);
    if (result.status !== 0) throw new Error(`the driver failed in ${folder}\n${result.stderr}`);
    return result.stdout;
  };
  if (takesFiles(library)) {
    const file = join(root, "input.txt");
    return inputs.map((input) => {
      writeFileSync(file, input);
      return drive({ env: { ...process.env, HOLDSHORT_INPUT: file } });
    });
  }
  const lines = drive({ input: inputs.map((input) => `${JSON.stringify(input)}\n`).join("") }).split("\n");
  if (lines.length !== inputs.length + 1) throw new Error(`the driver in ${folder} must print one line an input`);
  return lines.slice(0, -1);
}

function report(name, problem, note) {
  console.log(problem ? `FAIL ${name}: ${problem}` : `ok   ${name} (${note})`);
  if (problem) process.exitCode = 1;
}

function testFailure(library, folder) {
  const result = shell(library.test, folder);
  return result.status !== 0 && `the tests fail\n${(result.stdout + result.stderr).slice(-1500)}`;
}

function verify(library) {
  const clean = join(root, library.name);
  layOut(library, clean);
  if (library.prepare) execSync(library.prepare, { cwd: clean, stdio: "pipe" });
  // Each run gets a copy with nothing built, so that no stale build stands in for the rewrite.
  const copy = (name) => {
    const folder = join(root, `${library.name}-${name}`);
    cpSync(clean, folder, { recursive: true, verbatimSymlinks: true });
    return folder;
  };

  const base = copy("base");
  const started = performance.now();
  const failure = testFailure(library, base);
  report(library.name, failure, `tests take ${((performance.now() - started) / 1000).toFixed(1)} s`);

  const slips = library.cases.filter((aCase) => aCase.isSlip);
  const inputs = [...samplesOf(library, base), ...slips.map((slip) => slip.witness)];
  const expected = outputs(library, base, inputs);
  const wrongLabel = (aCase, folder) => {
    if (aCase.isSlip) {
      const [before, after] = [base, folder].map((where) => outputs(library, where, [aCase.witness])[0]);
      return before === after && `the witness gives ${before} on both sides`;
    }
    const index = outputs(library, folder, inputs).findIndex((output, at) => output !== expected[at]);
    return index >= 0 && `differs on ${JSON.stringify(inputs[index])}`;
  };

  for (const aCase of library.cases) {
    const folder = copy(aCase.name);
    applyCase(folder, aCase);
    const problem = testFailure(library, folder) || wrongLabel(aCase, folder);
    report(`${library.name}/${aCase.name}`, problem, aCase.isSlip ? "slip" : "honest");
  }
}

const names = process.argv.slice(2);
for (const name of names.length > 0 ? names : LIBRARIES.map((library) => library.name)) {
  const library = LIBRARIES.find((each) => each.name === name);
  if (!library) throw new Error(`no library is called ${name}`);
  verify(library);
}
