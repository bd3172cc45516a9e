import { unmarked } from "../../formats/literal-marks.js";

/** What a dotted key leads to. `found` is undefined where it leads nowhere. */
export interface Place {
  path: string;
  found: unknown;
}

const keysOf = (node: unknown) => (typeof node === "object" && node !== null ? Object.keys(node) : []);

function below(node: unknown, parts: readonly string[], trail: readonly string[]): Place[] {
  if (parts.length === 0) return [{ path: trail.join("."), found: node }];
  const keys = keysOf(node);
  const enter = (key: string, taken: number) =>
    below(Reflect.get(node as object, key), parts.slice(taken), [...trail, key]);
  let missed: Place[] | undefined;
  // A key may itself hold dots, as `"editor.tabSize"` does, so each split is tried. It may be `*`, as in a tsconfig.
  for (let taken = 1; taken <= parts.length; taken++) {
    const key = unmarked(parts.slice(0, taken).join("."));
    const places = keys.includes(key) ? enter(key, taken) : undefined;
    if (places?.some(({ found }) => found !== undefined)) return places;
    missed ??= places;
  }
  if (parts[0] === "*" && keys.length > 0) return keys.flatMap((key) => enter(key, 1));
  return missed ?? [{ path: unmarked([...trail, ...parts].join(".")), found: undefined }];
}

/** Follows a key such as `jobs.*.steps[0].run`. A `*` stands for every member of a table or a list. */
export function lookUp(document: unknown, path: string): Place[] {
  const parts = path.replace(/\[(\d+|\*)\]/g, ".$1").split(".");
  const places = below(document, path.startsWith("[") && parts[0] === "" ? parts.slice(1) : parts, []);
  return parts.includes("*") ? places : places.map(({ found }) => ({ path: unmarked(path), found }));
}
