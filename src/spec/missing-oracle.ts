import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, parse, resolve } from "node:path";
import { environmentFault, type Fault } from "../core/fault.js";
import { quote, some } from "../core/wording.js";
import { namedFiles } from "../formats/named-files.js";
import { readShell } from "../formats/shell/commands.js";
import { isFile, isInside, isPresent, statOf } from "../store/files.js";
import type { Ruling } from "./public.js";
import type { Verifier } from "./schema.js";

// A missing oracle refuses every candidate, which looks the same as a run of bad candidates.
// What the run printed tells the two apart. In doubt, the oracle counts as present.

/** One run of the oracle, while its folder is still there. */
export interface OracleRun {
  verifier: Verifier;
  ruling: Ruling;
  cwd: string;
  specFolder: string;
  /** The candidate's files were empty, so nothing in them can have asked for what is missing. */
  isDry: boolean;
}

/** How shells, `env`, `timeout` and `make` say that a program is not on PATH. */
const NO_PROGRAM =
  /(?:^|: )([\w.+-]+): (?:command )?not found$|^(?:\S*env|timeout|make(?:\[\d+\])?): (?:failed to run command )?['‘]?([\w.+-]+)['’]?: No such file/gm;
/** The same from Python's `subprocess` and Node's `child_process`. */
const NOT_SPAWNED =
  /_execute_child\n.*\n(?:.*\n)?FileNotFoundError: .*: '([\w.+-]+)'$|\bspawn(?:Sync)? ([\w.+-]+) ENOENT/gm;
const CANNOT_RUN = /Permission denied|bad interpreter|required file not found|: not found$/m;
const NO_MODULE = /No module named '?(\w+)|Cannot find (?:package|module) '([@\w][^']*)'/g;
const NO_FILE = /Cannot find module '(\/[^']+)' imported from/g;
const NOT_FOUND = 127;

const namesIn = (output: string, pattern: RegExp) =>
  [...output.matchAll(pattern)].map(([, one, other]) => one ?? other ?? "");
const mentions = (text: string, name: string) => text.split(/[^\w.+@-]+/).filter((word) => word === name).length;

/** Whether nothing runs first that could build or install what the oracle needs. */
function isOneCommand(command: string): boolean {
  const { commands, error } = readShell(command);
  const steps = commands.filter(({ words: [name], piped }) => !piped && name !== "set" && name !== "cd");
  // An argument or a here-document may be a script of several steps.
  const holdsSteps = commands.some(({ words, stdin }) => stdin?.text || /[;&\n`]|\$\(|\|\|/.test(words.join(" ")));
  return !error && steps.length <= 1 && !holdsSteps;
}

const filesOf = ({ verifier, specFolder }: Pick<OracleRun, "verifier" | "specFolder">) =>
  namedFiles(verifier.command ?? "", homedir(), { HOLDSHORT_SPEC_DIR: specFolder });

const isSupplied = ({ verifier }: OracleRun, name: string) =>
  (verifier.artifactToVerify ?? []).some((path) => [...path.split("/"), parse(path).name].includes(name));

/** Whether a script reads the file into its shell. Its strings may be shell too, whatever its own language. */
function isSourced(script: string, path: string): boolean {
  const { commands, error } = readShell(script);
  const strings = error ? script.split(/["']/) : commands.flatMap(({ words }) => words);
  return (
    commands.some(({ words: [name, file] }) => (name === "." || name === "source") && file?.endsWith(path)) ||
    strings.some((text) => text.includes(path) && text.length < script.length && isSourced(text, path))
  );
}

/** The command, and the text of each script of its own that it names. */
function ownTexts(run: OracleRun): string[] {
  const scripts = filesOf(run)
    .filter(({ path }) => !run.verifier.artifactToVerify?.includes(path))
    .map(({ path }) => resolve(run.cwd, path))
    .filter((path) => isFile(path) && (statOf(path)?.size ?? 0) < 1e6);
  return [run.verifier.command ?? "", ...scripts.map((path) => readFileSync(path, "latin1"))];
}

const ownText = (run: OracleRun) => ownTexts(run).join("\n");

function missingScript(run: OracleRun): Fault | undefined {
  const { verifier, cwd, specFolder } = run;
  const { command = "" } = verifier;
  for (const { path } of filesOf(run).filter(({ role }) => role === "program")) {
    const name = basename(path);
    const said = run.ruling.output
      ?.split("\n")
      .find((line) => line.includes(`${path}: `) && CANNOT_RUN.test(line) && !/: (line )?\d+: [^/]/.test(line));
    if (said && isInside(resolve(cwd, path), specFolder) && isFile(resolve(cwd, path)))
      return environmentFault(
        `The oracle's script cannot be started: ${said}`,
        "Make it executable and check its first line, or name its interpreter in `verifier.command`.",
      );
    if (isPresent(resolve(cwd, path)) || mentions(command, name) > 1 || !run.ruling.output?.includes(name)) continue;
    const message = `The oracle's script, ${quote(path)}, is not there.`;
    if (isFile(resolve(specFolder, path)))
      return environmentFault(
        `${message} The oracle runs in a fresh folder, not beside the spec.`,
        `In \`verifier.command\`, write it as \`"$HOLDSHORT_SPEC_DIR/${path}"\`.`,
      );
    if (isOneCommand(command) || isInside(resolve(cwd, path), specFolder))
      return environmentFault(
        `The oracle's script, \`${path}\`, is not there.`,
        "Put it there, or mend `verifier.command`.",
      );
  }
  return undefined;
}

function missingProgram(run: OracleRun): string | undefined {
  const { verifier, ruling, isDry } = run;
  const { command = "" } = verifier;
  const endedThere = ruling.exitCode === NOT_FOUND || /\bError 127$/.test(ruling.output ?? "");
  const spawned = namesIn(ruling.output ?? "", NOT_SPAWNED).at(-1);
  if (spawned && !isSupplied(run, spawned) && mentions(ownText(run), spawned) > 0) return spawned;
  const name = namesIn(ruling.output ?? "", NO_PROGRAM).at(-1);
  // A candidate that is read into the shell may define it.
  const isReadIn = (path: string) => ownTexts(run).some((text) => isSourced(text, path));
  if (!name || isSupplied(run, name) || verifier.artifactToVerify?.some(isReadIn)) return undefined;
  // With `||`, the command may expect the program to be absent.
  if (!endedThere) return !command.includes("||") && mentions(command, name) > 0 && isDry ? name : undefined;
  return isDry || mentions(ownText(run), name) > 0 ? name : undefined;
}

function missingModule(run: OracleRun): string | undefined {
  if (!run.isDry || !isOneCommand(run.verifier.command ?? "")) return undefined;
  const name = namesIn(run.ruling.output ?? "", NO_MODULE).at(-1);
  const helper = namesIn(run.ruling.output ?? "", NO_FILE).find((path) => isInside(path, run.specFolder));
  if (helper && !isSupplied(run, basename(helper))) return helper;
  // The oracle may itself make it from a real candidate.
  const builds = /\b(install|build_ext|cythonize|protoc)\b/.test(ownText(run));
  return name && !builds && !isSupplied(run, name) && mentions(ownText(run), name.split("/")[0] ?? "") > 0
    ? name
    : undefined;
}

/** Why no candidate could pass this oracle here, if the run shows that. */
export function whatIsMissing(run: OracleRun): Fault | undefined {
  if (run.ruling.passed || run.ruling.skipped) return undefined;
  const script = missingScript(run);
  const [program, module] = [missingProgram(run), missingModule(run)];
  if (script || !(program || module)) return script;
  const need = program
    ? `the program \`${program}\`, which was not found on PATH`
    : `the module \`${module}\`, which is not installed`;
  return environmentFault(`The oracle needs ${need}.`, "Install it, then run this again.");
}

const TEST_FILE = /(^|\/)(conftest\.py|test_[^/]*|[^/]*[._](test|spec)\.\w+)$/;

/** The candidate's files that the oracle's command takes its verdict from, as far as reading it can tell. */
export function suppliedOracleFiles(verifier: Verifier): string[] {
  const { artifactToVerify = [], command = "" } = verifier;
  const named = filesOf({ verifier, specFolder: "/" });
  // A program that runs before the last is being judged, as in `node answer.js | node check.js`.
  const deciding = [named.findLast(({ role }) => role === "program"), ...named.filter(({ role }) => role === "guess")];
  const runsTests = /\b(py|vi|unit)?test\b(?! -)|\b(jest|mocha)\b/.test(command);
  return artifactToVerify.filter(
    (path) => deciding.some((file) => file?.path === path) || (runsTests && TEST_FILE.test(path)),
  );
}

export function suppliedOracleDoubt(verifier: Verifier): string | undefined {
  const supplied = suppliedOracleFiles(verifier);
  if (supplied.length === 0) return undefined;
  return `the candidate supplies ${some(supplied)}, which the oracle runs. If that is what decides, a candidate can pass itself.`;
}
