import { createHash } from "node:crypto";
import { markupText } from "../markup-text.js";
import { type Document, type Fold, type Part, splitAtCode, type Text } from "./document.js";

const tag = (name: string, text: string, attributes = "") => `<${name}${attributes}>${markupText(text)}</${name}>`;

const prose = (text: string) =>
  splitAtCode(text)
    .map((piece, at) => (at % 2 === 1 ? tag("code", piece) : markupText(piece)))
    .join("");

const inline = (text: Text) => (typeof text === "string" ? prose(text) : text.quoted && tag("q", text.quoted));

/** Neighbouring lines of one kind share a tag, since a night's diffs have tens of thousands. */
function diff(lines: readonly string[]): string {
  const runs: { kind?: string; lines: string[] }[] = [];
  let isHeader = false;
  for (const line of lines) {
    isHeader = line.startsWith("diff ") || (isHeader && !line.startsWith("@@"));
    const kind = isHeader ? "meta" : { "+": "added", "-": "removed", "@": "meta" }[line.charAt(0)];
    const last = runs.at(-1);
    if (last && last.kind === kind) last.lines.push(line);
    else runs.push({ kind, lines: [line] });
  }
  return runs
    .map(({ kind, lines }) => (kind ? tag("span", lines.join("\n"), ` class="${kind}"`) : markupText(lines.join("\n"))))
    .join("\n");
}

const spans = (cells: readonly Text[]) => cells.map((text) => `<span>${inline(text)}</span>`).join("");

// A link to what a fold holds opens it.
const fold = ({ id, cells, tone, inside }: Fold) =>
  `<details><summary${tone ? ` class="${tone}"` : ""}>${spans(cells)}</summary><div id="${markupText(id)}">${renderAll(inside)}</div></details>`;

function render(part: Part): string {
  if ("heading" in part) return tag(`h${part.level}`, part.heading);
  if ("text" in part) return `<p${part.strong ? ' class="lead"' : ""}>${prose(part.text)}</p>`;
  if ("list" in part) return `<ul>${part.list.map((item) => `<li>${prose(item)}</li>`).join("")}</ul>`;
  if ("folds" in part)
    return `<div class="folds"><header>${spans(part.head)}</header>${part.folds.map(fold).join("\n")}</div>`;
  if ("rows" in part) {
    const row = (cell: string, cells: readonly Text[]) =>
      `<tr>${cells.map((text) => `<${cell}>${inline(text)}</${cell}>`).join("")}</tr>`;
    return `<div class="wide"><table>${row("th", part.head)}${part.rows.map((cells) => row("td", cells)).join("\n")}</table></div>`;
  }
  if ("svg" in part) return `<figure>${part.svg}</figure>`;
  const lines = part.code.trimEnd().split(/\r?\n/);
  return `<pre>${part.language ? diff(lines) : markupText(lines.join("\n"))}</pre>`;
}

const renderAll = (document: Document): string => document.flatMap((part) => (part ? render(part) : [])).join("\n");

/** A reload would close the fold that is being read, so it waits for that. */
const RELOAD = 'setInterval(() => document.querySelector("details[open]") || location.reload(), 15000)';

/** One page that needs nothing else: no font, no request, and no script unless it has to reload itself. */
export function toHtml(document: Document, title: string, style: string, reloads = false): string {
  const allowed = reloads ? `; script-src 'sha256-${createHash("sha256").update(RELOAD).digest("base64")}'` : "";
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'${allowed}">
${tag("title", title)}
<style>${style}</style>${reloads ? `<script>${RELOAD}</script>` : ""}
<main>
${renderAll(document)}
</main>
</html>
`;
}
