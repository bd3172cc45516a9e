import { posix } from "node:path";
import parseShell from "shell-quote/parse.js";
import { normalizePath } from "./paths.js";

/** A file that a shell command names. */
export interface NamedFile {
  /** Relative to the folder that the command starts in, or absolute. */
  path: string;
  /** `program` is run; `guess` is run if it exists, as with a module name; `argument` is a script given to a program; `task` is run by a script of package.json. */
  role: "program" | "guess" | "argument" | "task";
  /** For a manifest: the words after its tool, among which is the name of the task. */
  tasks?: string[];
  /** hyperfine or `time` runs it, so it may be the work and not its judge. */
  timed?: true;
}

const SCRIPT = /\.(m?[jt]sx?|c[jt]s|py|sh|bash|zsh|rb|pl|php|lua|jl|r|go|java|awk)$/i;
const SHELL = /^(ba|z|da|k)?sh$/;
const INTERPRETER =
  /^((python|pypy)[\d.]*|node(js)?|tsx|ts-node|vite-node|deno|bun|(ba|z|da|k)?sh|ruby|perl|php|lua(jit)?|julia|Rscript|java|source|\.|torchrun)$/;
const WRAPPER =
  /^(exec|command|nice|ionice|nohup|timeout|taskset|stdbuf|sudo|xvfb-run|npx|bunx|uvx|cross-env|srun|mpirun|mpiexec|numactl|valgrind)$/;
const TWO_WORDS = /^(accelerate launch|perf stat|(yarn|pnpm) (node|tsx|ts-node))$/;
const RUNNER = /^(uv|poetry|pipenv|pdm|hatch|pixi|rye|conda|mamba|micromamba|bundle|go)$/;
const KEYWORD = /^(if|then|else|elif|do|while|until|!|\{|\w+=.*)$/s;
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
const UNKNOWN = "\0";

/** Whether the words end in an interpreter that was given no program, and so runs its stdin. */
const awaitsScript = (words: readonly string[]): boolean =>
  INTERPRETER.test(posix.basename(words.findLast((word) => !/^-[sueIx]*$/.test(word))?.replace(/^\.$/, "") ?? ""));

/** The simple commands of a command line, as lists of words. Redirection targets are dropped, but for a script on stdin. */
function simpleCommands(command: string, home: string, known: Record<string, string>): string[][] {
  const commands: string[][] = [[]];
  const inner: string[] = [];
  const setAside = (_: string, text = "", ticked = "") => {
    if (/^\s*pwd\s*$/.test(text + ticked)) return ".";
    inner.push(text + ticked);
    return "$_";
  };
  // What runs inside `$(…)` is a command too, even within quotes. It is read last, so that its `cd` moves nothing.
  const substitution = /\$\(([^()]*)\)|`([^`]*)`/g;
  const outer = command.replace(substitution, setAside).replace(substitution, setAside);
  const line = [outer, ...inner]
    .join("\n")
    .replaceAll("\\\n", " ")
    .replace(/^\s*#.*$/gm, "")
    .replaceAll("\n", " ; ");
  const variables = new Map(Object.entries({ HOME: home, PWD: ".", ...known }));
  let redirection: string | undefined;
  for (const token of parseShell(line, (name) => variables.get(name) ?? UNKNOWN)) {
    const op = typeof token !== "string" && "op" in token ? token.op : undefined;
    if (op && op !== "glob") {
      // A here-document arrives as two of `<`.
      redirection = /[<>]/.test(op) && !op.endsWith("(") ? `${redirection ?? ""}${op}` : undefined;
      if (!redirection) commands.push([]);
      continue;
    }
    const words = commands.at(-1) ?? [];
    if (!redirection || (redirection === "<" && awaitsScript(words)))
      words.push(typeof token === "string" ? token.replace(/^~(?=\/)/, home) : UNKNOWN);
    redirection = undefined;
  }
  return commands;
}

function afterOptions(words: readonly string[]): string[] {
  const [first = "", ...rest] = words;
  if (WRAPPER_VALUE.test(first)) return afterOptions(rest.slice(1));
  return /^(-|\d[\d.,-]*[smhd]?$)/.test(first) ? afterOptions(rest) : [...words];
}

const optionValue = (words: readonly string[], option: RegExp): string | undefined =>
  words
    .flatMap((word) => (word.startsWith("--") ? word.split("=") : word))
    .find((_, index, all) => option.test(all[index - 1] ?? ""));

const within = (folder: string, path: string) => normalizePath(posix.isAbsolute(path) ? path : `${folder}/${path}`);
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

function runBy(tool: string, words: readonly string[], home: string): NamedFile[] {
  const [word, value = "", ...rest] = words;
  if (word === undefined) return [];
  if (SHELL.test(tool) && /^-\w*c$/.test(word)) return namedFiles(value, home);
  if (!SHELL.test(tool) && /^(-[cep]|--(eval|print))$/.test(word)) return scriptsAmong(rest);
  if (/^-m./.test(word) && /^py/.test(tool)) return runBy(tool, ["-m", word.slice(2), ...words.slice(1)], home);
  if (word === "-m" && /^(cProfile|profile|timeit|torch\.distributed\.\w+)$/.test(value))
    return runBy(tool, afterOptions(rest), home);
  if (word === "-m" && /^py/.test(tool)) {
    const module = value.replaceAll(".", "/");
    const homes = [`${module}.py`, `${module}/__main__.py`];
    return [...guesses([...homes, ...homes.map((path) => `src/${path}`)]), ...scriptsAmong(rest)];
  }
  if (word === "--run") return manifestOf("npm", []);
  if (word === "--test") return scriptsAmong(words);
  if (PRELOAD.test(word)) return [...guesses([value]), ...runBy(tool, rest, home)];
  if (INTERPRETER_VALUE.test(word) || /^-\w+o$/.test(word)) return runBy(tool, rest, home);
  if (word.startsWith("-") || (word === "run" && /^(deno|bun)$/.test(tool))) return runBy(tool, words.slice(1), home);
  const implied = SCRIPT.test(word)
    ? []
    : tool === "bun"
      ? ["package.json"]
      : [`${word}.js`, `${word}/index.js`, `${word}/__main__.py`];
  return [{ path: word, role: "program" }, ...guesses(implied), ...scriptsAmong(words.slice(1))];
}

/** What a wrapper runs, from the folder that its own options name. */
function wrapped(words: readonly string[], own: readonly string[], home: string): NamedFile[] {
  const folder = optionValue(own.slice(0, own.length - words.length), /^(-C|--(directory|chdir|cwd))$/) ?? ".";
  return filesOf(words, home).map((file) => ({ ...file, path: within(folder, file.path) }));
}

function filesOf(words: readonly string[], home: string): NamedFile[] {
  const [first, ...rest] = words;
  if (first === undefined) return [];
  const tool = posix.basename(first);
  if (KEYWORD.test(first)) return filesOf(rest, home);
  if (tool === "env") return wrapped(afterOptions(rest), rest, home);
  if (tool === "time") return filesOf(afterOptions(rest), home).map(asTimed);
  if (WRAPPER.test(tool)) return filesOf(afterOptions(rest), home);
  const [verb = "", ...inner] = afterOptions(rest);
  if (TWO_WORDS.test(`${tool} ${verb}`))
    return filesOf(INTERPRETER.test(verb) ? [verb, ...inner] : afterOptions(inner), home);
  if (tool === "hyperfine")
    return rest.flatMap((word) => namedFiles(word, home).filter(({ role }) => role !== "argument")).map(asTimed);
  if ((RUNNER.test(tool) && verb === "run") || ((RUNNER.test(tool) || tool in MANIFESTS) && verb === "exec")) {
    const program = afterOptions(inner);
    const [first = UNKNOWN] = program;
    if (tool === "go" && !SCRIPT.test(first)) return guesses([`${first}/main.go`]);
    return wrapped(program, rest, home);
  }
  if (Object.hasOwn(MANIFESTS, tool)) return manifestOf(tool, rest);
  // A program that a variable names, as in `$PYTHON eval.py`, is taken for an interpreter.
  if (INTERPRETER.test(tool) || first === UNKNOWN) return runBy(tool, rest, home);
  const own: NamedFile[] = first.includes("/") || SCRIPT.test(first) ? [{ path: first, role: "program" }] : [];
  return [...own, ...scriptsAmong(rest)];
}

/** The scripts and manifests that a shell command names, as far as reading it can tell. */
export function namedFiles(command: string, home: string, variables: Record<string, string> = {}): NamedFile[] {
  let commands: string[][];
  try {
    commands = simpleCommands(command, home, variables);
  } catch {
    // The shell will refuse it too, and say why.
    return [];
  }
  let folder = ".";
  return commands.flatMap((words) => {
    if (words[0] === "cd") folder = within(folder, words[1] ?? home);
    const files = filesOf(words.slice(0, 200), home).map((file) => ({ ...file, path: within(folder, file.path) }));
    return files.filter(({ path }) => !path.includes(UNKNOWN) && !path.startsWith("/dev/"));
  });
}
