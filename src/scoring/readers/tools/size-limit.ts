import { addressed, type Benchmark, figure, jsonTool } from "../benchmark.js";
import { hasKeys, itemsAt, membersOf, stringIn } from "../nodes.js";
import type { Reader } from "../reader.js";

const SIZE = /^Size: +([\d.]+) (\w*B)\b\s*(.*)$/;
const HOW_MEASURED = /^(with all dependencies|minified|gzipped|brotlied)/;
const BEFORE_SIZE = /^((Size|Time) limit:|Package size limit|Total time limit)/;
const KEYS = /^(name|passed|size|sizeLimit|loading|running)$/;

/** The text leaves out the name of a lone check, so that one is `bundle` in both forms. */
const check = (name: string, count: number, size?: string, unit = "B"): Benchmark => ({
  name: count > 1 ? name : "bundle",
  main: "size",
  figures: figure("size", size, unit, "B"),
});

function checksIn(lines: readonly string[]): Benchmark[] {
  const found: { name: string; size?: string; unit?: string }[] = [];
  let [name, isSizeLimit] = ["", false];
  for (const line of lines) {
    const [, size, unit, how = ""] = SIZE.exec(line) ?? [];
    isSizeLimit ||= HOW_MEASURED.test(how) || line.startsWith("Size limit:");
    if (size) found.push({ name, size, unit });
    else if (!BEFORE_SIZE.test(line)) name = line;
  }
  return isSizeLimit ? found.map((one) => check(one.name, found.length, one.size, one.unit)) : [];
}

/** `Size: 1.2 kB with all dependencies, minified and brotlied` */
export const sizeLimitReaders: Reader[] = [
  jsonTool({
    id: "size-limit-json",
    // A list of names and sizes alone could be anyone's, and is read as any list of named items is.
    owns: (object) =>
      "isList" in object &&
      object.isList &&
      itemsAt(object).every(
        (item) => hasKeys(item, "name", "size") && membersOf(item).every(([key]) => KEYS.test(key)),
      ) &&
      itemsAt(object).some((item) => membersOf(item).length > 2),
    benchmarks: (object) =>
      itemsAt(object).map((item, _, all) => check(stringIn(item, "name") ?? "", all.length, stringIn(item, "size"))),
  }),
  {
    id: "size-limit",
    cue: /Size:/,
    sideEffects: /^(Size|(Size|Time)_limit|(Loading|Running|Total)_time)$/,
    read: ({ lines }) => addressed(checksIn(lines)),
  },
];
