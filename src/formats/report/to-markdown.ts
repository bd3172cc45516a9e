import { oneLine } from "../../core/wording.js";
import type { Document, Part } from "./document.js";

const escaped = (text: string) =>
  oneLine(text)
    .replace(/[\\`*[\]|~]|<(?=[a-z/!?])|&(?=#?\w+;)|(?<![a-z\d])_|_(?![a-z\d])|^[#>+-](?!\d)/gi, "\\$&")
    .replace(/^(\d+)([.)] )/, "$1\\$2");

function render(part: Part): string {
  if ("heading" in part) return `${"#".repeat(part.level)} ${escaped(part.heading)}`;
  if ("text" in part) return part.strong ? `**${escaped(part.text)}**` : escaped(part.text);
  if ("list" in part) return part.list.map((item) => `- ${escaped(item)}`).join("\n");
  if ("rows" in part) {
    const rows = [part.head.map(escaped), part.head.map(() => "---"), ...part.rows.map((row) => row.map(escaped))];
    return rows.map((row) => `| ${row.join(" | ")} |`).join("\n");
  }
  if ("svg" in part) return "";
  const longest = (part.code.match(/`+/g) ?? []).reduce((most, ticks) => Math.max(most, ticks.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${part.language ?? "text"}\n${part.code.replaceAll("\r\n", "\n").trimEnd()}\n${fence}`;
}

export const toMarkdown = (document: Document): string =>
  document.flatMap((part) => (part && render(part)) || []).join("\n\n");
