import { oneLine } from "../../core/wording.js";
import { type Document, type Part, splitAtCode, type Text } from "./document.js";

const MARKUP = /[\\`*[\]|~]|<(?=[a-z/!?])|&(?=#?\w+;)|(?<![a-z\d])_|_(?![a-z\d])/gi;

// Renderers disagree on whether a bar after two backslashes ends the cell, so none is left there.
const withinCell = (code: string) => code.replaceAll("\\|", "\\ |").replaceAll("|", "\\|");

const escaped = (text: string, code = (words: string) => words) =>
  splitAtCode(oneLine(text))
    .map((piece, at) => (at % 2 === 1 ? `\`${code(piece)}\`` : piece.replace(MARKUP, "\\$&")))
    .join("")
    // A bare address would swallow the backslash too.
    .replace(/(?:\/\/|www\.)\S*/gi, (address) => address.replaceAll("\\<", "&lt;"))
    .replace(/^[#>+-](?!\d)/, "\\$&")
    .replace(/^(\d+)([.)] )/, "$1\\$2");

const ticksAround = (text: string, least: number) =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((most, ticks) => Math.max(most, ticks.length + 1), least));

/** Escapes do not stop a code host from linking `@name`, `#1` or a bare address. Code marks do. */
function cell(text: Text): string {
  if (typeof text === "string") return escaped(text, withinCell);
  const words = withinCell(oneLine(text.quoted));
  const ticks = ticksAround(words, 1);
  const gap = ticks.length > 1 ? " " : "";
  return words && `${ticks}${gap}${words}${gap}${ticks}`;
}

function render(part: Part): string {
  if ("heading" in part) return `${"#".repeat(part.level)} ${escaped(part.heading)}`;
  if ("text" in part) return part.strong ? `**${escaped(part.text)}**` : escaped(part.text);
  if ("list" in part) return part.list.map((item) => `- ${escaped(item)}`).join("\n");
  if ("folds" in part) return render({ head: part.head, rows: part.folds.map(({ cells }) => cells) });
  if ("rows" in part) {
    const rows = [part.head.map(cell), part.head.map(() => "---"), ...part.rows.map((row) => row.map(cell))];
    return rows.map((row) => `| ${row.join(" | ")} |`).join("\n");
  }
  if ("svg" in part) return "";
  const fence = ticksAround(part.code, 3);
  return `${fence}${part.language ?? "text"}\n${part.code.replaceAll("\r\n", "\n").trimEnd()}\n${fence}`;
}

export const toMarkdown = (document: Document): string =>
  document.flatMap((part) => (part && render(part)) || []).join("\n\n");
