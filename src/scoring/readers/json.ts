import { clip } from "../../core/wording.js";
import type { Loose } from "../../formats/loose-json.js";
import { shortened } from "./benchmark.js";
import { itemNames } from "./item-names.js";
import { scalar } from "./nodes.js";
import { ownFailure } from "./own-failure.js";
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

/** Where a node lies in its object. */
interface Place {
  path: string;
  /** The same path with names for positions. Undefined below an item whose name is not its own. */
  byName?: string;
  /** The names of the items that it lies in. */
  of?: string;
  failure?: string;
  /** It lies in a long list of items with no name. */
  isSample?: boolean;
}

const LONG_LIST = 50;

const TOP: Place = { path: "", byName: "" };

const joined = (path: string, key: string) => (path === "" ? key : `${path}.${key}`);

function* walk(node: Loose, place: Place): Generator<[Place, Value]> {
  const values = "text" in node ? [node] : place.path === "" ? [] : scalar(node, "value");
  const unit = scalar(node, "unit")[0]?.text;
  for (const value of values) yield [place, { ...readLeaf(value), ...(unit && { unit: clip(unit, 20) }) }];
  if ("text" in node || values.length > 0) return;
  const names = node.isList ? itemNames(node) : [];
  const failure = place.failure ?? ownFailure(node);
  for (const [index, [key, member]] of node.members.entries()) {
    const name = names[index];
    const part = name ? name.part : key;
    yield* walk(member, {
      path: joined(place.path, key),
      byName: place.byName === undefined || part === undefined ? undefined : joined(place.byName, part),
      of: name ? shortened(place.of ? `${place.of} > ${name.whose}` : name.whose) : place.of,
      failure,
      isSample: place.isSample || (!name && names.length > LONG_LIST),
    });
  }
}

const hasOtherName = ({ path, byName }: Place) => byName !== undefined && byName !== path;

const hasListOfObjects = (node: Loose): boolean =>
  "members" in node && node.members.some(([, item]) => "members" in item && (node.isList || hasListOfObjects(item)));

const unlessFailed = ({ failure }: Place, value: Value): Value =>
  failure && "value" in value ? { problem: `the benchmark ${failure}` } : value;

/** `{"eval": {"loss": 0.52}}`, whose address is `eval.loss` */
export const jsonReader: Reader = {
  id: "json",
  *read({ objects, owned }) {
    for (const object of objects) {
      for (const [place, value] of walk(object, TOP)) {
        if ("value" in value && place.of) value.of = place.of;
        if (owned.has(object) || hasOtherName(place)) value.role = "aside";
        if (place.isSample) value.role = "sample";
        yield [place.path, unlessFailed(place, value)];
      }
    }
  },
};

/** `{"cases": [{"name": "parse", "ms": 3}]}`, whose address is `cases.parse.ms` */
export const jsonByNameReader: Reader = {
  id: "json-by-name",
  *read({ objects, owned }) {
    for (const object of objects.filter((one) => !owned.has(one) && hasListOfObjects(one))) {
      for (const [place, value] of walk(object, TOP))
        if (hasOtherName(place))
          yield [place.byName ?? "", { ...unlessFailed(place, value), ...(place.isSample && { role: "sample" }) }];
    }
  },
};
