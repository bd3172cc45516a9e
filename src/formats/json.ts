import { quietly } from "../core/fault.js";
import { findObjects } from "./loose-json.js";
import { isTable, type Table } from "./toml.js";

/** The strict JSON objects in a text, which may be a stream of events or a reply with prose round it. */
export function objectsIn(text: string): Table[] {
  const values = [...findObjects(text)].flatMap(({ start, end }) => quietly(() => JSON.parse(text.slice(start, end))));
  return values.filter(isTable);
}

/** The member at a dotted path, whatever shape the value turns out to have. */
export const dig = (value: unknown, path: string): unknown =>
  path.split(".").reduce((node, key) => (isTable(node) ? node[key] : undefined), value);

export const textAt = (value: unknown, path: string): string | undefined => {
  const found = dig(value, path);
  return typeof found === "string" ? found : undefined;
};

/** The sum of the numbers at these paths. Undefined when there are none: unknown is not zero. */
export function sumAt(values: readonly unknown[], ...paths: string[]): number | undefined {
  const numbers = values
    .flatMap((value) => paths.map((path) => dig(value, path)))
    .filter((found) => typeof found === "number");
  return numbers.length > 0 ? numbers.reduce((sum, number) => sum + number) : undefined;
}
