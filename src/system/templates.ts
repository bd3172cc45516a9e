import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { ancestors } from "./files.js";

let root: string | undefined;

/** The path of a file under `templates/`, from the sources and from a bundle alike. */
export function templatePath(name: string): string {
  root ??= ancestors(dirname(fileURLToPath(import.meta.url))).find((folder) =>
    existsSync(join(folder, "templates/setup")),
  );
  if (!root) throw new Error("The templates folder is missing from this installation.");
  return join(root, "templates", name);
}

export const readTemplate = (name: string): string => readFileSync(templatePath(name), "utf8").replaceAll("\r\n", "\n");

/** Fills each `{{name}}` in one pass, so that a value is never read as a slot. */
export function fillTemplate(name: string, values: Record<string, string | number>): string {
  const fill = (slot: string, key: string) => {
    if (values[key] === undefined) throw new Error(`${name} has the slot ${slot}, which nothing fills.`);
    return String(values[key]);
  };
  return readTemplate(name)
    .replace(/\{\{(\w+)\}\}/g, fill)
    .trim();
}
