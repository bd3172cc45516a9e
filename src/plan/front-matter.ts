import { isAlias, isMap, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { error, type Finding } from "../core/diagnostic.js";
import { Unreadable, unreadable } from "../core/fault.js";
import { quote } from "../core/wording.js";
import type { Line } from "../formats/lines.js";
import { NESTING_LIMIT } from "../formats/nesting.js";

/** A front matter field. Every scalar is text: a commit id such as 12e4567 is no number. */
export interface RawField {
  value: string | string[] | { nested: unknown };
  line: number;
  end: number;
}

const indented = (text: string) =>
  text.replace(/^[\t \xa0]+/, (indent) => indent.replaceAll("\t", "  ").replaceAll("\xa0", " "));

/** Mends what has only one meaning: indentation, bullets, and the colon after a key. */
const tidy = ({ text }: Line): string =>
  indented(text)
    .replace(/^( *)[-*•–—][\t \xa0]+/, "$1- ")
    .replace(/^( *[a-z][\w-]*)[ \xa0]*::?(?![/\\]{2})[\t \xa0]*/i, (all, key) =>
      key.startsWith(" ") ? all : `${key}: `,
    )
    .replace(/[\s\xa0]+$/, "");

/** The lines under `scorer: |` are a script, so only their indentation is mended. */
function tidyAll(lines: readonly Line[]): string {
  let depthOfKey: number | undefined;
  const tidied = lines.map((line) => {
    const text = tidy(line);
    const depth = text.search(/\S/);
    if (depthOfKey !== undefined && depth > depthOfKey) return indented(line.text).trimEnd();
    if (depth >= 0) depthOfKey = /: +[|>][-+\d]*( +#.*)?$/.test(text) ? depth : undefined;
    return text;
  });
  return tidied.join("\n");
}

function needsQuotes(line: Line | undefined, why: string): Unreadable {
  const [, key, value = ""] = /^\s*([\w-]+:|-)\s+(.*)$/.exec(line ? tidy(line) : "") ?? [];
  const bare = value.replace(/^[`“”‘’"']|[`“”‘’"']$/g, "").replaceAll("'", "''");
  const fix = key ? `Put the value in straight quotes: \`${key} '${bare}'\`.` : "Write each field as `name: value`.";
  return unreadable(`The front matter is not valid YAML at ${quote(line?.text ?? "")}: ${why}.`, fix, line);
}

function refuseDeepNesting(lines: readonly Line[]): void {
  let depth = 0;
  for (const line of lines) {
    for (const [mark] of line.text.matchAll(/[[\]{}]/g)) {
      depth = Math.max(0, depth + (mark === "[" || mark === "{" ? 1 : -1));
      if (depth > NESTING_LIMIT) break;
    }
    const lead = /^[\s?-]*/.exec(line.text)?.[0].length ?? 0;
    if (depth > NESTING_LIMIT || lead > 4 * NESTING_LIMIT) {
      throw unreadable(`The front matter nests deeper than the limit of ${NESTING_LIMIT}.`, "Flatten it.", line);
    }
  }
}

function keyOf(typed: string): string {
  const key = typed.trim().toLowerCase();
  return key.startsWith("x-") ? key : key.replace(/[\s-]+/g, "_");
}

/** Reads the lines between the two `---`. */
export function readFrontMatter(lines: readonly Line[]): Map<string, RawField> {
  refuseDeepNesting(lines);
  const source = tidyAll(lines);
  const lineCounter = new LineCounter();
  const lineAt = (offset: number) => lines[lineCounter.linePos(offset).line - 1];
  const document = parseDocument(source, { lineCounter, schema: "failsafe", uniqueKeys: false, prettyErrors: false });
  const [problem] = document.errors;
  if (problem)
    throw needsQuotes(
      lineAt(problem.pos[0]),
      problem.message.replace(/^./, (c) => c.toLowerCase()),
    );
  const fields = new Map<string, RawField>();
  if (document.contents === null) return fields;
  if (!isMap(document.contents)) throw needsQuotes(lineAt(document.contents.range[0]), "it is not a list of fields");

  const read = (node: unknown): unknown => {
    if (!isAlias(node) && !isScalar(node) && !isSeq(node) && !isMap(node)) return "";
    const line = lineAt(node.range?.[0] ?? 0);
    if (isAlias(node)) throw needsQuotes(line, "unquoted, a value that starts with `*` is a YAML alias");
    if (node.tag || node.anchor)
      throw needsQuotes(line, "unquoted, a value that starts with `!` or `&` is YAML syntax");
    if (isSeq(node)) return node.items.map(read);
    if (isMap(node)) return Object.fromEntries(node.items.map((pair) => [String(read(pair.key)), read(pair.value)]));
    const text = String(node.value ?? "").trim();
    if (node.type === "PLAIN" && /^[“‘„]/.test(text))
      throw needsQuotes(line, "YAML does not read curly quotes as quotes");
    return text;
  };

  const repeats: Finding[] = [];
  for (const pair of document.contents.items) {
    const key = keyOf(String(read(pair.key)));
    const line = lineAt(pair.key?.range[0] ?? 0)?.line ?? 1;
    const end = Math.max(line, lineAt((pair.value?.range[1] ?? 1) - 1)?.line ?? line);
    const found = read(pair.value);
    const flat = typeof found === "string" || (Array.isArray(found) && found.every((item) => typeof item === "string"));
    const first = fields.get(key);
    if (first)
      repeats.push(
        error(`The field \`${key}\` appears twice, on lines ${first.line} and ${line}.`, "Keep one.", { line }),
      );
    else fields.set(key, { value: flat ? (found as string | string[]) : { nested: found }, line, end });
  }
  if (repeats.length > 0) throw new Unreadable(repeats);
  return fields;
}
