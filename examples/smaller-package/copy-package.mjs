// Copies the installed picomatch (MIT, by Jon Schlinkert and contributors) into <folder>/package, with its licence.
import { cpSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: node copy-package.mjs <folder>");
  process.exit(2);
}
cpSync(dirname(createRequire(import.meta.url).resolve("picomatch")), join(folder, "package"), { recursive: true });
