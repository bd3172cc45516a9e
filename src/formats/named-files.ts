import { posix } from "node:path";
import { readShell, type ShellCommand, UNKNOWN, within } from "./shell/commands.js";
import { inlineScriptAt, isShell } from "./shell/tree.js";

/** A file that a shell command names. */
export interface NamedFile {
  /** Relative to the folder that the command starts in, or absolute. */
  path: string;
  /**
   * `program` is run. `guess` is run if it exists, as with a module's name. `argument` is a script that is given to a
   * program. `task` is run by a script of package.json.
   */
  role: "program" | "guess" | "argument" | "task";
  /** For a manifest: the words after its tool, among which is the name of the task. */
  tasks?: string[];
  /** hyperfine or `time` runs it, so it may be the program being measured, and not the scorer. */
  timed?: true;
}

const SCRIPT = /\.(m?[jt]sx?|c[jt]s|py|sh|bash|zsh|rb|pl|php|lua|jl|r|go|java|awk)$/i;
const INTERPRETER =
  /^((python|pypy)[\d.]*|node(js)?|tsx|ts-node|vite-node|deno|bun|(ba|z|da|k)?sh|ruby|perl|php|lua(jit)?|julia|Rscript|java|source|\.|torchrun)$/;
const WRAPPER =
  /^(exec|command|nice|ionice|nohup|timeout|taskset|stdbuf|sudo|xvfb-run|npx|bunx|uvx|cross-env|srun|mpirun|mpiexec|numactl|valgrind)$/;
const TWO_WORDS = /^(accelerate launch|perf stat|(yarn|pnpm) (node|tsx|ts-node))$/;
const RUNNER = /^(uv|poetry|pipenv|pdm|hatch|pixi|rye|conda|mamba|micromamba|bundle|go)$/;
const MANIFESTS: Record<string, string[]> = {
  ...Object.fromEntries(["npm", "pnpm", "yarn"].map((name) => [name, ["package.json"]])),
  make: ["Makefile", "makefile", "GNUmakefile"],
  just: ["justfile", "Justfile"],
};
/** Options whose value is the next word, which is therefore not the program. */
const WRAPPER_VALUE =
  /^(-[unpcskofC]|-np|--(with|python|project|directory|chdir|cwd|extra|group|package|name|prefix|env-file|signal))$/;
const INTERPRETER_VALUE = /^(-[XWIo]|-cp|--(env-file|conditions|config|tsconfig|nproc[_-]per[_-]node))$/;
const PRELOAD = /^(-r|--(require|import|loader|experimental-loader))$/;

/** What reading one command needs. Syntax errors are added to `errors`. */
interface Reading extends Pick<ShellCommand, "stdin"> {
  home: string;
  errors: string[];
}

/** Whether the words end in an interpreter that was given no program, and so runs its stdin. */
const awaitsScript = (words: readonly string[]): boolean =>
  INTERPRETER.test(posix.basename(words.findLast((word) => !/^-[sueIx]*$/.test(word))?.replace(/^\.$/, "") ?? ""));

function afterOptions(words: readonly string[]): string[] {
  const [first = "", ...rest] = words;
  if (WRAPPER_VALUE.test(first)) return afterOptions(rest.slice(1));
  return /^(-|\d[\d.,-]*[smhd]?$)/.test(first) ? afterOptions(rest) : [...words];
}

const optionValue = (words: readonly string[], option: RegExp): string | undefined =>
  words
    .flatMap((word) => (word.startsWith("--") ? word.split("=") : word))
    .find((_, index, all) => option.test(all[index - 1] ?? ""));

const asTimed = (file: NamedFile): NamedFile => ({ ...file, timed: true });
const guesses = (paths: string[]): NamedFile[] => paths.map((path) => ({ path, role: "guess" }));
const scriptsAmong = (words: readonly string[]): NamedFile[] =>
  words.filter((word) => SCRIPT.test(word) && !/^-|\s-|=/.test(word)).map((path) => ({ path, role: "argument" }));

function manifestOf(tool: string, words: readonly string[]): NamedFile[] {
  const folder = optionValue(words, /^(-C|-w|--(prefix|workspace|dir|directory|cwd))$/) ?? ".";
  const file = optionValue(words, /^(-f|--(file|makefile|justfile))$/);
  const manifests = guesses((file ? [file] : (MANIFESTS[tool] ?? [])).map((name) => posix.join(folder, name)));
  return manifests.map((manifest) => ({ ...manifest, tasks: [...words] }));
}

function runBy(tool: string, words: readonly string[], reading: Reading): NamedFile[] {
  const [word, value = "", ...rest] = words;
  if (isShell(tool)) {
    const script =
      words[inlineScriptAt(words)] ?? (word === undefined || word === "-s" ? reading.stdin?.text : undefined);
    // The parser does not know the syntax of zsh or ksh, nor what a variable would add.
    const isExact = !/^[zk]/.test(tool) && !script?.includes(UNKNOWN);
    if (script !== undefined) return filesIn(script, isExact ? reading : { ...reading, errors: [] });
  } else if (/^(-[cep]|--(eval|print))$/.test(word ?? "")) return scriptsAmong(rest);
  if (word === undefined) return [];
  if (/^-m./.test(word) && /^py/.test(tool)) return runBy(tool, ["-m", word.slice(2), ...words.slice(1)], reading);
  if (word === "-m" && /^(cProfile|profile|timeit|torch\.distributed\.\w+)$/.test(value))
    return runBy(tool, afterOptions(rest), reading);
  if (word === "-m" && /^py/.test(tool)) {
    const module = value.replaceAll(".", "/");
    const homes = [`${module}.py`, `${module}/__main__.py`];
    return [...guesses([...homes, ...homes.map((path) => `src/${path}`)]), ...scriptsAmong(rest)];
  }
  if (word === "--run") return manifestOf("npm", []);
  if (word === "--test") return scriptsAmong(words);
  if (PRELOAD.test(word)) return [...guesses([value]), ...runBy(tool, rest, reading)];
  if (INTERPRETER_VALUE.test(word) || /^-\w+o$/.test(word)) return runBy(tool, rest, reading);
  if (word.startsWith("-") || (word === "run" && /^(deno|bun)$/.test(tool)))
    return runBy(tool, words.slice(1), reading);
  const implied = SCRIPT.test(word)
    ? []
    : tool === "bun"
      ? ["package.json"]
      : [`${word}.js`, `${word}/index.js`, `${word}/__main__.py`];
  return [{ path: word, role: "program" }, ...guesses(implied), ...scriptsAmong(words.slice(1))];
}

/** What a wrapper runs, from the folder that its own options name. */
function wrapped(words: readonly string[], own: readonly string[], reading: Reading): NamedFile[] {
  const folder = optionValue(own.slice(0, own.length - words.length), /^(-C|--(directory|chdir|cwd))$/) ?? ".";
  return filesOf(words, reading).map((file) => ({ ...file, path: within(folder, file.path) }));
}

function filesOf(words: readonly string[], reading: Reading): NamedFile[] {
  const [first, ...rest] = words;
  if (first === undefined) return [];
  const tool = posix.basename(first);
  if (/^\w+=/.test(first)) return filesOf(rest, reading);
  if (tool === "env") return wrapped(afterOptions(rest), rest, reading);
  if (tool === "time") return filesOf(afterOptions(rest), reading).map(asTimed);
  if (WRAPPER.test(tool)) return filesOf(afterOptions(rest), reading);
  const [verb = "", ...inner] = afterOptions(rest);
  if (TWO_WORDS.test(`${tool} ${verb}`))
    return filesOf(INTERPRETER.test(verb) ? [verb, ...inner] : afterOptions(inner), reading);
  if (tool === "hyperfine")
    return rest
      .flatMap((word) => filesIn(word, { ...reading, errors: [] }))
      .filter(({ role }) => role !== "argument")
      .map(asTimed);
  if ((RUNNER.test(tool) && verb === "run") || ((RUNNER.test(tool) || tool in MANIFESTS) && verb === "exec")) {
    const program = afterOptions(inner);
    const [first = UNKNOWN] = program;
    if (tool === "go" && !SCRIPT.test(first)) return guesses([`${first}/main.go`]);
    return wrapped(program, rest, reading);
  }
  if (Object.hasOwn(MANIFESTS, tool)) return manifestOf(tool, rest);
  // A program that a variable names, as in `$PYTHON eval.py`, is taken for an interpreter.
  if (INTERPRETER.test(tool) || first === UNKNOWN) return runBy(tool, rest, reading);
  const own: NamedFile[] = first.includes("/") || SCRIPT.test(first) ? [{ path: first, role: "program" }] : [];
  return [...own, ...scriptsAmong(rest)];
}

function filesIn(script: string, { home, errors }: Reading, variables = {}): NamedFile[] {
  const { commands, error } = readShell(script, { HOME: home, PWD: ".", ...variables });
  if (error) errors.push(error);
  return commands.flatMap(({ words, folders, stdin }) => {
    const all = stdin?.file && awaitsScript(words) ? [...words, stdin.file] : words;
    const files = filesOf(all.slice(0, 200), { home, errors, stdin });
    // In a less likely folder, a program counts only if it is there.
    const roleIn = (index: number, { role }: NamedFile) => (index > 0 && role === "program" ? "guess" : role);
    return folders
      .flatMap((folder, at) =>
        files.map((file) => ({ ...file, path: within(folder, file.path), role: roleIn(at, file) })),
      )
      .filter(({ path }, at, placed) => at < files.length || placed.findIndex((other) => other.path === path) === at)
      .filter(({ path }) => !path.includes(UNKNOWN) && !path.startsWith("/dev/"));
  });
}

/** The scripts and manifests that a shell command names, as far as reading it can tell. */
export const namedFiles = (command: string, home: string, variables: Record<string, string> = {}): NamedFile[] =>
  filesIn(command, { home, errors: [] }, variables);

/** Why `namedFiles` may miss some: the first syntax error in a command, or in a script that it gives to a shell. */
export function syntaxErrorIn(command: string): string | undefined {
  const errors: string[] = [];
  filesIn(command, { home: "/", errors });
  return errors[0];
}
