#!/usr/bin/env node
// The command's entry. Compiling our code is a quarter of a call, so the build stores V8's bytecode beside it.
// Node's own compile cache needs Node 22, and would have `setup done` write to the user's disk.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Script } from "node:vm";

/** Each file that was loaded, by the path of its bytecode. The build reads this to write the bytecode. */
export const loaded = new Map<string, { script: Script; module: { exports: unknown } }>();

/** Another Node finds none, and simply compiles. */
function bytecode(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

function load(filename: string): unknown {
  const cache = `${filename}.${process.version}-${process.platform}-${process.arch}.bin`;
  const known = loaded.get(cache);
  if (known) return known.module.exports;
  const source = `(function(exports,require,module,__filename,__dirname){${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData: bytecode(cache) });
  const module = { exports: {} };
  loaded.set(cache, { script, module });
  const folder = dirname(filename);
  const requireFromThere = (id: string) => (id.startsWith(".") ? load(resolve(folder, id)) : require(id));
  script.runInThisContext()(module.exports, requireFromThere, module, filename, folder);
  return module.exports;
}

load(resolve(__dirname, "cli/main.cjs"));
