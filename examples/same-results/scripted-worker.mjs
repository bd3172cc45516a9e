// A stand-in for an agent. Its first rewrite passes the test and is wrong, since \w also matches an underscore.
import { writeFileSync } from "node:fs";

const word = process.env.HOLDSHORT_ATTEMPT === "1" ? String.raw`\w` : "[a-z0-9]";
writeFileSync(
  "src/slug.mjs",
  `export const slug = (title) => (title.toLowerCase().match(/${word}+/g) ?? []).join("-");\n`,
);
console.log(`TRIED: Matched the words with ${word}+ in place of the loop.`);
