import type { Loose } from "../../formats/loose-json.js";

/** The members of an object or a list. */
export const membersOf = (node: Loose | undefined) => (node && "members" in node ? node.members : []);

const memberOf = (node: Loose | undefined, key: string) => membersOf(node).find(([name]) => name === key)?.[1];

/** What lies at a path of keys. */
export const nodeAt = (node: Loose | undefined, ...path: string[]): Loose | undefined => path.reduce(memberOf, node);

export const itemsAt = (node: Loose | undefined, ...path: string[]): Loose[] =>
  membersOf(nodeAt(node, ...path)).map(([, item]) => item);

export function stringIn(node: Loose | undefined, ...path: string[]): string | undefined {
  const found = nodeAt(node, ...path);
  return found && "text" in found ? found.text : undefined;
}

export const hasKeys = (node: Loose | undefined, ...keys: string[]): boolean =>
  keys.every((key) => memberOf(node, key));

/** The members of an object that have this key and are no object or list. */
export const scalar = (node: Loose, key: string) =>
  membersOf(node)
    .filter((member) => member[0] === key)
    .flatMap(([, value]) => ("text" in value ? [value] : []));
