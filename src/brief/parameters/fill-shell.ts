import type { SyntaxNode } from "unbash";
import { usageFault } from "../../core/fault.js";
import { shellWord } from "../../core/format-command.js";
import { quote } from "../../core/wording.js";
import { childrenOf, inlineScriptAt, isShell, parseShell } from "../../formats/shell/tree.js";
import { fillText, type Values } from "./slots.js";

/** The nodes that hold a mark, from the outside in. A mark in a comment has none. */
function pathTo(mark: string, node: SyntaxNode): SyntaxNode[] {
  const below = childrenOf(node).flatMap((child) => pathTo(mark, child));
  return below.length > 0 || ("text" in node && node.text.includes(mark)) ? [node, ...below] : [];
}

/** Whether a shell reads the mark in this node a second time, or by other rules, so that no quoting holds. */
function isReadAsCode(mark: string, node: SyntaxNode): boolean {
  if (node.type !== "Command") return /^(Here|Arithmetic|Slice|AnsiC)/.test(node.type);
  const words = [node.name, ...node.args].map((word) => (word?.type === "Word" ? word.value : (word?.text ?? "")));
  const at = words.findIndex((word) => word.includes(mark));
  const runsIt = (word: string, index: number) =>
    isShell(word) && inlineScriptAt(words.slice(index + 1)) === at - index - 1;
  return (
    at > 0 && (/^((command|builtin) )?(eval|trap|alias) /.test(words.join(" ")) || words.slice(0, at).some(runsIt))
  );
}

/**
 * Fills a shell command. A value that is more than a plain word goes through a variable, whose content the shell does
 * not read as code, whatever quotes the slot stands in.
 */
export function fillShell(command: string, values: Values): string {
  const slots: { name: string; value: string }[] = [];
  const marked = fillText(command, values, (value, { name }) =>
    shellWord(value) === value ? value : `\0${slots.push({ name, value }) - 1}\0`,
  );
  const { tree, error } = parseShell(marked);
  const variables = [...new Set(slots.map(({ value }) => value))];
  const filled = marked.replace(/(\\*)(\0(\d+)\0)/g, (_, backslashes: string, mark: string, index: string) => {
    const { name = "", value = "" } = slots[Number(index)] ?? {};
    const path = pathTo(mark, tree);
    if (error || path.some((node) => isReadAsCode(mark, node)))
      throw usageFault(
        `In ${quote(command)}, a shell would read the value of \`${name}\`, ${quote(value)}, as code.`,
        "Give a value of letters, digits and `_-./`. Or have the brief pass it as an argument of its own.",
      );
    const variable = `set_${variables.indexOf(value) + 1}`;
    // Quoting starts afresh in each word, as in the command inside `"$(…)"`.
    const inside = path.findLast(({ type }) => /Quoted|Locale|Word/.test(type))?.type ?? "Word";
    if (inside === "SingleQuoted") return `${backslashes}'"$${variable}"'`;
    // A lone backslash must not escape what is put after it. In quotes it is text, and outside them it is dropped.
    const isLone = backslashes.length % 2 === 1;
    if (inside === "Word") return `${backslashes.slice(isLone ? 1 : 0)}"$${variable}"`;
    return `${backslashes}${isLone ? "\\" : ""}\${${variable}}`;
  });
  return variables.map((value, index) => `set_${index + 1}=${shellWord(value)}; `).join("") + filled;
}
