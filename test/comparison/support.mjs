import { setting } from "../support/sample.ts";

export const escaping = (marks, more = "") =>
  `export function escape(text) {\n${more}  return text.replace(/[${marks}]/g, (mark) => "&#" + mark.charCodeAt(0));\n}\n`;

export const driver = (result = "escape(text)") => `import { readFileSync } from "node:fs";
import { escape } from "./src/escape.mjs";
const texts = readFileSync(0, "utf8").split("\\n").filter(Boolean).map((line) => JSON.parse(line));
for (const text of texts) console.log(JSON.stringify(${result}));
`;

/** The sample, with a function whose results have to stay. No sample holds a quote. */
export const ESCAPE = {
  "src/escape.mjs": escaping("&<'"),
  "compare.mjs": driver(),
  "samples/texts.jsonl": '"fish & chips"\n"1 < 2"\n',
};
export const COMPARED = setting("compare: node compare.mjs\nsamples: samples/");

/** A worker's move that writes a file. */
export const writing = (path, text) => `cat > ${path} <<'END'\n${text}END\n`;
