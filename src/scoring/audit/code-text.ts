import { bareShell } from "../../formats/shell/tree.js";

const STRING = String.raw`"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'`;
const WITH_SLASHES = new RegExp(String.raw`(//.*|/\*[\s\S]*?(?:\*/|$))|${STRING}|\x60[^\x60]*\x60`, "g");
const WITH_HASHES = new RegExp(String.raw`((?<![^\s;])#.*)|${STRING}`, "g");

export const SHELL = /\.(sh|bash|zsh)$/i;
const SLASH_LANGUAGES = /\.([cm]?[jt]sx?|c|h|cc|[ch]pp|cxx|cu|go|rs|java|kt|scala|swift|cs|zig)$/i;
const HASH_LANGUAGES = /\.(py|pyx|sh|bash|zsh|rb|pl|r|jl|awk)$/i;

export const isCode = (path: string): boolean => SLASH_LANGUAGES.test(path) || HASH_LANGUAGES.test(path);

/** Source code with its comments gone and its strings emptied, so that neither can pass for a statement. */
export function bareCode(path: string, text: string): string {
  if (SHELL.test(path)) return bareShell(text);
  return text.replace(SLASH_LANGUAGES.test(path) ? WITH_SLASHES : WITH_HASHES, (_, comment) => (comment ? " " : '""'));
}
