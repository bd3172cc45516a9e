import { markupText } from "../markup-text.js";
import type { Document, Part } from "./document.js";

const tag = (name: string, text: string, attributes = "") => `<${name}${attributes}>${markupText(text)}</${name}>`;

function diffLine(line: string): string {
  const kind = /^(diff |index |--- |\+\+\+ |@@)/.test(line) ? "meta" : { "+": "added", "-": "removed" }[line.charAt(0)];
  return kind ? tag("span", line, ` class="${kind}"`) : markupText(line);
}

function render(part: Part): string {
  if ("heading" in part) return tag(`h${part.level}`, part.heading);
  if ("text" in part) return tag("p", part.text, part.strong ? ' class="lead"' : "");
  if ("list" in part) return `<ul>${part.list.map((item) => tag("li", item)).join("")}</ul>`;
  if ("rows" in part) {
    const row = (cell: string, cells: string[]) => `<tr>${cells.map((text) => tag(cell, text)).join("")}</tr>`;
    return `<div class="wide"><table>${row("th", part.head)}${part.rows.map((cells) => row("td", cells)).join("\n")}</table></div>`;
  }
  if ("svg" in part) return `<figure>${part.svg}</figure>`;
  return `<pre>${part.code
    .trimEnd()
    .split(/\r?\n/)
    .map(part.language ? diffLine : markupText)
    .join("\n")}</pre>`;
}

/** One page that needs nothing else: no script, no font, no request. */
export function toHtml(document: Document, title: string, style: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${tag("title", title)}
<style>${style}</style>
<main>
${document.flatMap((part) => (part ? render(part) : [])).join("\n")}
</main>
</html>
`;
}
