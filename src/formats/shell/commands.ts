import { posix } from "node:path";
import type { Command, SyntaxNode } from "unbash";
import { normalizePath } from "../paths.js";
import { childrenOf, nodesOf, parseShell } from "./tree.js";

/** Stands in a word for what only running the command would tell. */
export const UNKNOWN = "\0";
/** Functions that call each other, and branches that each `cd`, multiply the work. */
const MOST_STEPS = 100_000;

/** One program with its arguments. */
export interface ShellCommand {
  words: string[];
  /** Where it may run, the likeliest first. There are several after a `cd` that may not happen. */
  folders: string[];
  /** The file that `<` gives it, or the text of its here-document. */
  stdin?: { file?: string; text?: string };
  /** Its name as it was typed, if a pipe hides its exit code. */
  piped?: string;
}

/** Where a shell is, and where `cd -` and `popd` would take it. */
interface Place {
  folder: string;
  previous?: Place;
  pushed?: Place;
}

const keyOf = ({ folder, previous, pushed }: Place) => [folder, previous?.folder, pushed?.folder].join("\n");

type Variables = Readonly<Record<string, string>>;

export const within = (folder: string, path: string): string =>
  normalizePath(posix.isAbsolute(path) ? path : `${folder}/${path}`);

/** What a word, or a part of one, expands to. */
function expand(node: SyntaxNode, variables: Variables): string {
  if (!("text" in node)) return UNKNOWN;
  if (/^(\$\(|`)\s*pwd\s*[)`]$/.test(node.text)) return ".";
  if (/Expansion|Substitution|Extended/.test(node.type)) {
    const name = node.text.replace(/^\$\{?|\}$/g, "");
    return (Object.hasOwn(variables, name) && variables[name]) || UNKNOWN;
  }
  const parts = childrenOf(node);
  if (parts.some((part) => part.type === "Glob" && part.kind !== "bracket")) return UNKNOWN;
  const own = "value" in node ? `${node.value}` : node.type === "HereDocBody" ? node.text : "";
  const value = parts.length > 0 && node.type !== "Glob" ? parts.map((part) => expand(part, variables)).join("") : own;
  return node.type === "Word" && /^~(\/|$)/.test(node.text) ? (variables.HOME ?? UNKNOWN) + value.slice(1) : value;
}

function stdinOf({ redirects }: Command, variables: Variables): ShellCommand["stdin"] {
  const input = redirects.findLast(({ operator }) => /^<(<.?)?$/.test(operator));
  const source = input?.type === "HereDoc" ? input.body : input?.target;
  return source && { [input?.type === "Redirect" ? "file" : "text"]: expand(source, variables) };
}

/** The commands of a script, each once, and why the script cannot be read in full, if it cannot. */
export function readShell(text: string, variables: Variables = {}): { commands: ShellCommand[]; error?: string } {
  const script = parseShell(text);
  let error = script.error?.message;
  const found = new Map<SyntaxNode, ShellCommand & { rank: number }>();
  let functions = new Map<string, SyntaxNode>();
  const uncalled = new Map<SyntaxNode, Place[]>();
  /** Where `return`, `break` and `continue` were met. */
  const jumps: Place[] = [];
  let [steps, depth] = [0, 0];
  let last: Command | undefined;

  function record(node: SyntaxNode, words: string[], from: Place[], stdin?: ShellCommand["stdin"]) {
    const command = found.get(node) ?? { words, folders: [], stdin, rank: 0 };
    command.folders = [...new Set([...command.folders, ...from.map(({ folder }) => folder)])];
    found.set(node, command);
  }

  /** A subshell keeps its folder and its functions to itself. */
  function subshell(from: Place[], run: () => void): Place[] {
    const outer = functions;
    functions = new Map(outer);
    run();
    functions = outer;
    return from;
  }

  /** Walks nodes that a jump can leave early. */
  function body(nodes: SyntaxNode[], from: Place[]): Place[] {
    const known = jumps.length;
    return [...inTurn(nodes, from), ...jumps.slice(known)];
  }

  function simple(node: Command, from: Place[], before: string[] = [], fed?: string): Place[] {
    const typed = [node.name, ...node.args].flatMap((word) => (word?.type === "Word" ? expand(word, variables) : []));
    const words = [...before, ...typed];
    record(node, words, from, stdinOf(node, variables) ?? (fed ? { text: fed } : undefined));
    inTurn(childrenOf(node), from);
    last = node;
    const called = functions.get(words[0] ?? "");
    if (called) {
      // Out of sight while it runs, so that a call of itself ends.
      functions.delete(words[0] ?? "");
      if (from.length > 0) uncalled.delete(called);
      const after = body([called], from);
      functions.set(words[0] ?? "", called);
      return after;
    }
    const [name = "", ...args] = /^(command|builtin)$/.test(words[0] ?? "") ? words.slice(1) : words;
    if (/^(return|break|continue)$/.test(name)) jumps.push(...from);
    if (name === "exit") return [];
    if (name === "popd") return from.map((place) => place.pushed ?? place);
    if (name === "eval") {
      const inner = parseShell(args.join(" "));
      if (!args.join().includes(UNKNOWN)) error ??= inner.error?.message;
      return walk(inner.tree, from);
    }
    if (name !== "cd" && name !== "pushd") return from;
    const to = args.find((word) => !/^-./.test(word)) ?? variables.HOME ?? UNKNOWN;
    const moved = from.map((place) => ({
      folder: to === "-" ? (place.previous ?? place).folder : within(place.folder, to),
      previous: place,
      pushed: name === "cd" ? place.pushed : place,
    }));
    // Where `sh` is dash, there is no `pushd`, and `&>` sends a command to the background.
    const needsBash = name === "pushd" || node.redirects.some(({ operator }) => operator.startsWith("&"));
    return needsBash ? [...moved, ...from] : moved;
  }

  const inTurn = (nodes: readonly SyntaxNode[], from: Place[]) => nodes.reduce((here, node) => walk(node, here), from);

  /** Records the commands in a node, and gives each place that the shell may be in afterwards. */
  function walk(node: SyntaxNode, from: Place[]): Place[] {
    steps += from.length + 1;
    if (steps > MOST_STEPS || depth > 500) {
      error ??= "it has too many ways to run";
      return from;
    }
    depth++;
    const after = visit(node, from);
    depth--;
    return [...new Map(after.map((place) => [keyOf(place), place])).values()];
  }

  function visit(node: SyntaxNode, from: Place[]): Place[] {
    const children = childrenOf(node);
    // A script that a loop lists, or that `[[ ]]` tests, is named as an argument is.
    if (node.type === "For" || node.type === "TestCommand") {
      const listed = node.type === "For" ? children : nodesOf(node, ({ type }) => type !== "Word");
      record(node, [":", ...listed.flatMap((word) => (word.type === "Word" ? expand(word, variables) : []))], from);
    }
    switch (node.type) {
      case "Command":
        return simple(node, from);
      case "Statement":
        return node.background ? subshell(from, () => inTurn(children, from)) : inTurn(children, from);
      case "Subshell":
      case "Coproc":
      case "ProcessSubstitution":
        return subshell(from, () => inTurn(children, from));
      case "ArithmeticCommand":
        // To dash, `((…))` is two subshells.
        return subshell(from, () => walk(parseShell(node.body).tree, from));
      case "CommandExpansion":
      case "ArithmeticCommandExpansion": {
        const known = found.size;
        subshell(from, () => inTurn(children, from));
        // Stored digests depend on the order: substitutions come after all else, the innermost first.
        const inside = [...found.values()].slice(known);
        const rank = 1 + Math.max(0, ...inside.map((command) => command.rank));
        for (const command of inside) command.rank ||= rank;
        return from;
      }
      case "Pipeline": {
        const timer = node.prefixes.some(({ type }) => type === "Time") ? ["time"] : [];
        let [after, fed] = [from, ""];
        for (const [index, member] of node.commands.entries()) {
          subshell(from, () => {
            after = member.type === "Command" ? simple(member, from, timer.splice(0), fed) : walk(member, from);
          });
          const command = last && found.get(last);
          if (command && index < node.operators.length) command.piped = last?.name?.value;
          fed = command?.stdin?.text ?? "";
        }
        return node.operators.length > 0 ? from : after;
      }
      case "AndOr": {
        let [reached, stopped] = [from, [] as Place[]];
        for (const [index, member] of node.commands.entries()) {
          const operator = node.operators[index - 1];
          if (operator === "&&") stopped.push(...reached);
          const isFallback = operator === "||";
          const after = walk(member, isFallback ? [...reached, ...stopped.splice(0), ...from] : reached);
          reached = isFallback ? [...after, ...reached] : after;
        }
        return [...reached, ...stopped];
      }
      case "If": {
        let here = from;
        const ends = [node, ...node.elif].flatMap(({ clause, then }) => {
          const tested = walk(clause, here);
          here = [...tested, ...here];
          return walk(then, tested);
        });
        return [...ends, ...(node.else ? walk(node.else, here) : here)];
      }
      case "Case":
        return [...children.flatMap((child) => walk(child, from)).reverse(), ...from];
      case "For":
      case "ArithmeticFor":
      case "Select":
      case "While": {
        const once = body(children, from);
        const moved = once.filter((place) => !from.includes(place));
        return [...once, ...(moved.length > 0 ? body(children, moved) : []), ...from];
      }
      case "Function":
        // Its commands keep their place in the order, and get their folders from its calls.
        subshell(from, () => walk(node.body, []));
        functions.set(node.name.value, node.body);
        if (from.length > 0) uncalled.set(node.body, from);
        return from;
      default:
        return inTurn(children, from);
    }
  }

  walk(script.tree, [{ folder: "." }]);
  // `trap` or another shell may call them.
  for (const [node, from] of uncalled) walk(node, from);
  return { commands: [...found.values()].sort((a, b) => a.rank - b.rank), error };
}
