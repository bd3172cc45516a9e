import { parseDocument } from "yaml";
import { error } from "../../core/diagnostic.js";
import { canonicalJson } from "../../core/digest.js";
import { messageOf, tryReading, unreadable } from "../../core/fault.js";
import { oneLine, quote } from "../../core/wording.js";
import { readToml } from "../../formats/toml.js";
import { blanksIn } from "../../formats/words.js";
import type { FileKind, ProjectFile } from "./kind.js";

function readYaml(text: string): unknown {
  const document = parseDocument(text, { merge: true, logLevel: "silent" });
  if (document.errors[0]) throw document.errors[0];
  return document.toJS();
}

function parse({ path, text }: ProjectFile): unknown {
  if (/\.toml$/i.test(path)) return readToml(text);
  const format = /\.json$/i.test(path) ? "JSON" : /\.ya?ml$/i.test(path) ? "YAML" : undefined;
  if (!format)
    throw unreadable("Its name does not say whether it is TOML, JSON or YAML.", "Give it one of those endings.");
  try {
    return format === "JSON" ? JSON.parse(text) : readYaml(text);
  } catch (thrown) {
    throw unreadable(
      `This is not valid ${format}: ${oneLine(messageOf(thrown).split("\n")[0] ?? "")}`,
      "Mend its syntax.",
    );
  }
}

/** A key may itself hold dots, as `"editor.tabSize"` does, so each split is tried. */
function lookUp(node: unknown, parts: readonly string[]): unknown {
  if (parts.length === 0) return node;
  if (typeof node !== "object" || node === null) return undefined;
  for (let taken = 1; taken <= parts.length; taken++) {
    const key = parts.slice(0, taken).join(".");
    const found = Object.keys(node).includes(key) ? lookUp(Reflect.get(node, key), parts.slice(taken)) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

function isSet(value: unknown, depth = 0): boolean {
  if (typeof value === "string")
    return !/^(|tb[acd]|todo(:.*)?|fixme|x{3,}|\.{3}|\?+)$/i.test(value.trim()) && blanksIn(value).length === 0;
  if (typeof value !== "object" || value instanceof Date) return value !== undefined;
  // The depth guards against a YAML alias that holds itself.
  return value !== null && depth < 32 && Object.values(value).some((member) => isSet(member, depth + 1));
}

function show(value: unknown): string {
  try {
    return canonicalJson(
      JSON.parse(JSON.stringify(value, (_, member) => (typeof member === "bigint" ? `${member}` : member))),
    );
  } catch {
    return "a value that holds itself";
  }
}

export const value: FileKind<{ path: string; equals?: unknown; one_of?: unknown[] }> = {
  kind: "value",
  keys: { path: { type: "text", required: true }, equals: { type: "value" }, one_of: { type: "values" } },
  validate: ({ equals, one_of }) =>
    equals !== undefined && one_of ? "Give `equals` or `one_of`, not both." : undefined,
  judgeFile(file, { path, equals, one_of }, skeleton) {
    const parts = path.replace(/\[(\d+)\]/g, ".$1").split(".");
    const found = lookUp(parse(file), parts);
    const allowed = (one_of ?? (equals === undefined ? undefined : [equals]))?.map(show);
    const fix = allowed
      ? `Set it to ${allowed.join(" or ")}.`
      : "Give it a real value. A line that is commented out does not count.";
    if (found !== undefined && allowed?.includes(show(found))) return [];
    if (!isSet(found)) return [error(`${quote(path)} is not set.`, fix)];
    if (allowed)
      return [
        error(`${quote(path)} is ${typeof found === "number" ? "read as the number " : ""}${quote(show(found))}.`, fix),
      ];
    const laid = skeleton.find((candidate) => candidate.path === file.path);
    const isLeftOver =
      typeof found === "string" &&
      laid &&
      found ===
        String(
          lookUp(
            tryReading(() => parse(laid)),
            parts,
          ),
        ).replace(/<<|>>/g, "");
    return isLeftOver ? [error(`${quote(path)} is still the skeleton's ${quote(found)}.`, fix)] : [];
  },
};
