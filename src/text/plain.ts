const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", nbsp: " ", le: "≤", ge: "≥" };
// Private-use stand-ins that carry literal marks past the emphasis rules.
const [STAR, UNDERSCORE] = ["\ue000", "\ue001"];
const shield = (text: string) => text.replaceAll("*", STAR).replaceAll("_", UNDERSCORE);

/** A line of Markdown as its reader sees it: no code marks, emphasis, escapes or invisible characters. */
export function plain(markdown: string): string {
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

/** A heading or a label, reduced to what tells it from another: no case, numbering, marks or closing colon. */
export const labelOf = (text: string): string =>
  plain(text)
    .toLowerCase()
    .replace(/^(?:[\u2190-\u2bff\ud800-\udfff\s]|\ufe0f|\d+[.)]\s)+/, "")
    .replace(/[\s:.]+$/, "");
