import { resolve } from "node:path";
import { Folder } from "../support/folder.ts";

export const project = (files) => new Folder().init().commit({ ".gitignore": "__pycache__\n", ...files });

/** What `function compare` prints for these calls of code that is in a new folder. */
export function shown(target, code, ...calls) {
  const folder = new Folder().write({ [target.split(":")[0]]: code });
  folder.input = calls.map((call) => `${JSON.stringify(call)}\n`).join("");
  const { stdout, stderr } = folder.run("function", "compare", target);
  return stdout.trim() || stderr;
}

export const VITEST = `${resolve("node_modules/.bin/vitest")} run --globals`;

export const UNIQUE = {
  py: "def unique(items):\n    seen = []\n    for item in items:\n        if item not in seen:\n            seen.append(item)\n    return seen\n",
  mjs: "export function unique(items) {\n  const seen = [];\n  for (const item of items) if (!seen.some((other) => other === item)) seen.push(item);\n  return seen;\n}\n",
};
