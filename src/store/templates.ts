import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The path of a file under `templates/`. This file, and each bundle that holds it, lies two folders down. */
export const templatePath = (name: string): string =>
  join(dirname(fileURLToPath(import.meta.url)), "../../templates", name);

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
