// How version 1 digests read a plan's text. Reviews, overrides and stamps that start with `v1:` must verify for ever,
// so nothing here may change. Nothing else may use it: it drops stars that mean something, as in `n**2`.

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", nbsp: " ", le: "≤", ge: "≥" };
// Private-use stand-ins that carry literal marks past the emphasis rules.
const [STAR, UNDERSCORE] = ["\ue000", "\ue001"];
const shield = (text: string) => text.replaceAll("*", STAR).replaceAll("_", UNDERSCORE);

function plainLine(markdown: string): string {
  return markdown
    .replace(/[\u200b\u2060\ufeff\xad]/g, "")
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/\\([!-/:-@[-`{-~])|(`+)([^`]+)\2/g, (_, escaped, _ticks, code) => shield(escaped ?? code))
    .replace(/&(lt|gt|amp|nbsp|le|ge);/g, (_, name: string) => ENTITIES[name] ?? "")
    .replace(/(?<=\d)\*+(?=\d)|(?<=\s)\*+(?=\s)/g, shield)
    .replace(/[*`]|\\$/g, "")
    .replace(/(?<![\w\xc0-\uffff])(_{1,3})(?=[^\s_])(.{1,400}?)(?<=[^\s_])\1(?![\w\xc0-\u1fff])/g, "$2")
    .replaceAll(STAR, "*")
    .replaceAll(UNDERSCORE, "_")
    .replace(/\s+/g, " ")
    .trim();
}

export const readInlineV1 = (lines: readonly string[]): string[] => lines.map(plainLine);

export function canonicalTextV1(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[`\\\u200b\u2060\ufeff\xad]/g, "")
    .replace(/[‘’“”"]/g, "'")
    .replace(/[‐-―−-]+/g, "-")
    .replaceAll("…", "...")
    .replace(/\s+/g, " ")
    .replace(/(?<=\d)[*_]+(?=\d)|(?<= )[*_]+(?= )/g, "×")
    .replace(/[*_]/g, "")
    .replace(/ +/g, " ")
    .trim();
}
