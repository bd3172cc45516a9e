import { forEachChild, type ParseError, parse, type SyntaxNode } from "unbash";

/** Deeper than this, a walk of the tree could overflow the stack. */
const DEEPEST = 256;

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  forEachChild(node, (child) => children.push(child));
  return children;
}

/** A node and all below it. `enters` says whether to look inside one. */
export function nodesOf(root: SyntaxNode, enters = (_node: SyntaxNode, _depth: number) => true): SyntaxNode[] {
  const below = (node: SyntaxNode, depth: number): SyntaxNode[] =>
    enters(node, depth) ? [node, ...childrenOf(node).flatMap((child) => below(child, depth + 1))] : [node];
  return below(root, 0);
}

/** The tree of as much as can be read, and the first syntax error. */
export function parseShell(text: string): { tree: SyntaxNode; error?: ParseError } {
  const tree = parse(text);
  let isTooDeep = false;
  const nodes = nodesOf(tree, (_, depth) => {
    isTooDeep ||= depth > DEEPEST;
    return !isTooDeep;
  });
  if (isTooDeep) return { tree: parse(""), error: { message: "it is nested too deeply", pos: 0 } };
  const errors = nodes.flatMap((node) => (node.type === "Script" && node.errors) || []);
  return { tree, error: errors.sort((a, b) => a.pos - b.pos)[0] };
}

export const isShell = (program: string): boolean => /(^|\/)(ba|z|da|k)?sh$/.test(program);

/** The index of the script among the arguments of `sh -c`. Without `-c` it is -1. */
export function inlineScriptAt(args: readonly string[]): number {
  const at = args.findIndex((word, index) => !/^[-+]/.test(word) && !/^[-+]\w*o$/i.test(args[index - 1] ?? ""));
  return args.slice(0, at).some((word) => /^-\w*c\w*$/.test(word)) ? at : -1;
}

/** A script without its comments and here-documents, and with its strings emptied. Past an error, nothing is hidden. */
export function bareShell(text: string): string {
  const { tree, error } = parseShell(text);
  const end = error?.pos ?? text.length;
  // Backticks are emptied too: their text is parsed from a copy, and a comment in it ends with them.
  const isString = (node: SyntaxNode) =>
    /Quoted|Locale/.test(node.type) || (node.type === "CommandExpansion" && node.text[0] === "`");
  const pieces = nodesOf(tree, (node) => !isString(node)).flatMap((node) => {
    if (node.type === "HereDoc") return node.closing ? { pos: node.body.pos, end: node.closing.end, text: "" } : [];
    if (isString(node)) return { pos: node.pos, end: node.end, text: '""' };
    return "text" in node && childrenOf(node).length === 0 ? node : [];
  });
  let [bare, at] = ["", 0];
  // The tree has no comments: they are in the gaps between its words.
  const gapTo = (to: number) => text.slice(at, to).replace(/(?<![^\s;&|()])#[^\n]*/g, " ");
  for (const piece of pieces.sort((a, b) => a.pos - b.pos))
    if (piece.pos >= at && piece.end <= end) [bare, at] = [bare + gapTo(piece.pos) + piece.text, piece.end];
  return bare + gapTo(end) + text.slice(end);
}
