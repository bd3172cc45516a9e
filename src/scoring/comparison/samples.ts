import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { messageOf, unreadable } from "../../core/fault.js";
import { quote } from "../../core/wording.js";
import { decode } from "../../formats/encoding.js";
import { isFile } from "../../store/files.js";
import { holdsJson } from "../inputs/sample-files.js";
import { type Form, type Input, inAscii } from "./input.js";

/** An input that the owner gave, with where it stands. */
export interface Sample {
  input: Input;
  place: string;
}

/** A value goes on as it was written, since parsing it would turn `3.0` into `3` and round a long number. */
function oneLineOf(json: string, place: string): string {
  try {
    JSON.parse(json);
  } catch (thrown) {
    const fix = "Correct it, and commit. A `.json` file holds one value, and a `.jsonl` file one on each line.";
    throw unreadable(`The sample ${quote(place)} is not JSON: ${messageOf(thrown)}`, fix);
  }
  return inAscii(json.replace(/\s*[\r\n]\s*/g, " ").trim());
}

function textOf(bytes: Buffer, path: string): string {
  try {
    return decode(bytes).text;
  } catch (thrown) {
    const fix = "Save it as UTF-8. To pass a file as it is, name `$HOLDSHORT_INPUT` in `compare`.";
    throw unreadable(`The sample ${quote(path)} cannot be read. ${messageOf(thrown)}`, fix);
  }
}

function samplesIn(bytes: Buffer, path: string, form: Form): Sample[] {
  const file = form === "files" ? posix.basename(path) : undefined;
  if (!holdsJson(path)) {
    const asFile: Input = isUtf8(bytes)
      ? { file, data: bytes.toString() }
      : { file, data: bytes.toString("latin1"), isBytes: true };
    return [{ place: path, input: file ? asFile : { data: inAscii(JSON.stringify(textOf(bytes, path))) } }];
  }
  const text = textOf(bytes, path);
  const values = /l$/i.test(path)
    ? text.split(/\r\n?|\n/).map((json, at) => [json, `${path}:${at + 1}`])
    : [[text, path]];
  return values.flatMap(([json = "", place = ""]) =>
    json.trim() ? { place, input: { file, data: oneLineOf(json, place) } } : [],
  );
}

/** Reads the samples from a checkout of the base. It throws `Unreadable` for one that is not what its name says. */
export const readSamples = (folder: string, paths: readonly string[], form: Form): Sample[] =>
  paths.flatMap((path) => (isFile(join(folder, path)) ? samplesIn(readFileSync(join(folder, path)), path, form) : []));
