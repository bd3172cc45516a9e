import type { Loose } from "../../formats/loose-json.js";

/** The members of an object or a list. */
export const membersOf = (node: Loose | undefined) => (node && "members" in node ? node.members : []);

/** What lies at a path of keys. */
export const nodeAt = (node: Loose | undefined, ...path: string[]): Loose | undefined =>
  path.reduce((outer, key) => membersOf(outer).find(([name]) => name === key)?.[1], node);

export const itemsAt = (node: Loose | undefined, ...path: string[]): Loose[] =>
  membersOf(nodeAt(node, ...path)).map(([, item]) => item);

export function textAt(node: Loose | undefined, ...path: string[]): string | undefined {
  const found = nodeAt(node, ...path);
  return found && "text" in found ? found.text : undefined;
}

export const hasKeys = (node: Loose | undefined, ...keys: string[]): boolean => keys.every((key) => nodeAt(node, key));

/** The members of an object that have this key and are no object or list. */
export const scalar = (node: Loose, key: string) =>
  membersOf(node).flatMap(([name, value]) => (name === key && "text" in value ? [value] : []));
