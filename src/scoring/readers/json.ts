import { clip } from "../../core/wording.js";
import type { Loose } from "../../formats/loose-json.js";
import type { Reader, Value } from "./reader.js";
import { LONGEST_LINE, readValue } from "./value.js";

function readLeaf({ text, quoted }: { text: string; quoted: boolean }): Value {
  if (!quoted && /^(true|false)$/i.test(text)) return { value: Number(/^t/i.test(text)) };
  if (!quoted && /^(null|None|undefined)$/.test(text))
    return { problem: `it is ${text}, which is also how NaN is often printed` };
  const value = readValue(clip(text, LONGEST_LINE));
  // A date, a version or a sentence in a string is no failed number.
  return quoted && "problem" in value && value.problem.includes("not one number") ? { ...value, wordy: true } : value;
}

/** The members of an object that have this key and are no object or list. */
export const scalar = (node: Loose, key: string) =>
  "members" in node ? node.members.flatMap(([name, value]) => (name === key && "text" in value ? [value] : [])) : [];

function* walk(node: Loose, path: string): Generator<[string, Value]> {
  const values = "text" in node ? [node] : path === "" ? [] : scalar(node, "value");
  const unit = scalar(node, "unit")[0]?.text;
  for (const value of values) yield [path, { ...readLeaf(value), ...(unit && { unit: clip(unit, 20) }) }];
  if ("text" in node || values.length > 0) return;
  for (const [key, value] of node.members) yield* walk(value, path === "" ? key : `${path}.${key}`);
}

/** `{"eval": {"loss": 0.52}}`, whose address is `eval.loss` */
export const jsonReader: Reader = {
  id: "json",
  *read({ objects }) {
    for (const object of objects) yield* walk(object, "");
  },
};
