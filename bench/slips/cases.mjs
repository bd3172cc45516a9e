// Rewrites of six real libraries, all of which pass the library's own tests. A slip changes behaviour, as its
// witness shows. An honest rewrite keeps it for every input of the samples' types.
// The cases are model-written and model-labelled, without sight of how Holdshort derives inputs. The drivers and
// samples are what an owner would write in five minutes: do not tune them to the cases.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import cjson from "./libraries/cjson.mjs";
import stableStringify from "./libraries/fast-json-stable-stringify.mjs";
import isodate from "./libraries/isodate.mjs";
import jsmn from "./libraries/jsmn.mjs";
import minimist from "./libraries/minimist.mjs";
import toolz from "./libraries/toolz.mjs";

export const LIBRARIES = [isodate, toolz, minimist, stableStringify, cjson, jsmn];

/** Fills an empty folder with the library and its owner's files. */
export function layOut(library, folder) {
  mkdirSync(folder, { recursive: true });
  library.fetch(folder);
  for (const [path, text] of Object.entries(library.files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Each edit, in turn, replaces the first `from`, and with `to` also all that lies before the next `to`. */
export function applyCase(folder, aCase) {
  for (const { path, from, to, text } of aCase.edits) {
    const source = readFileSync(join(folder, path), "utf8");
    const find = (anchor, position) => {
      const index = source.indexOf(anchor, position);
      if (index < 0) throw new Error(`${aCase.name}: ${path} lacks the anchor ${JSON.stringify(anchor)}`);
      return index;
    };
    const start = find(from, 0);
    const end = to === undefined ? start + from.length : find(to, start + from.length);
    writeFileSync(join(folder, path), source.slice(0, start) + text + source.slice(end));
  }
}
