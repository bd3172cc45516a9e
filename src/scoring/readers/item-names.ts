import type { Loose } from "../../formats/loose-json.js";
import { addressPart } from "./address-part.js";
import { membersOf, scalar, stringIn } from "./nodes.js";

const NAME_KEYS = ["name", "benchmark", "command", "fullName", "title", "label", "test", "case", "id"];
const GENERATED = /\d{4}|[0-9a-f]{8}/i;

export interface ItemName {
  /** All that tells the item from its neighbours. */
  whose: string;
  /** What stands for its position in an address. Undefined when a neighbour has the same name. */
  part?: string;
}

function nameOf(item: Loose): string | undefined {
  if ("text" in item) return undefined;
  for (const key of NAME_KEYS) {
    const [name] = scalar(item, key);
    if (name?.quoted && name.text !== "" && !(key === "id" && GENERATED.test(name.text))) return name.text;
  }
  return undefined;
}

/** The name of each item in a list, where it has one. */
export function itemNames(list: Loose): (ItemName | undefined)[] {
  const counts = new Map<string, number>();
  const items = membersOf(list).map(([, item]) => {
    const name = nameOf(item);
    if (name === undefined) return undefined;
    const part = addressPart(name);
    const nth = (counts.get(part) ?? 0) + 1;
    counts.set(part, nth);
    // pytest-benchmark gives tests of different files one name, and tells them apart here.
    return { name: stringIn(item, "fullname") ?? name, part, nth };
  });
  return items.map((item) => {
    if (!item) return undefined;
    const { name, part, nth } = item;
    return counts.get(part) === 1 ? { whose: name, part } : { whose: `${name} (${nth} of ${counts.get(part)})` };
  });
}
