import { addressed, type Benchmark, figure, jsonTool } from "../benchmark.js";
import { hasKeys, stringIn } from "../nodes.js";
import type { Reader } from "../reader.js";

const RESULT = /^ *([\d,.]+) ns\/iter \(\+\/- [\d,.]+\)(?: = (\d+) MB\/s)?$/;

const benchmark = (name: string, median?: string, megabytes?: string): Benchmark => ({
  name,
  main: "ns_per_iter",
  figures: [...figure("ns_per_iter", median, "ns/iter"), ...figure("MB_per_s", megabytes, "MB/s")],
});

function rowIn(line: string): Benchmark[] {
  if (!line.startsWith("test ")) return [];
  const [name = "", rest = ""] = line.slice(5).split(" ... bench:");
  const [, median, megabytes] = RESULT.exec(rest) ?? [];
  return median ? [benchmark(name.trim(), median, megabytes)] : [];
}

/** `test fib_15 ... bench:  5,035.15 ns/iter (+/- 2,220.05)`, from `cargo bench` */
export const libtestReaders: Reader[] = [
  jsonTool({
    id: "libtest-json",
    owns: (object) => stringIn(object, "type") === "bench" && hasKeys(object, "name", "median", "deviation"),
    // The member is named for MiB, and holds what the text calls MB.
    benchmarks: (object) => [
      benchmark(stringIn(object, "name") ?? "", stringIn(object, "median"), stringIn(object, "mib_per_second")),
    ],
  }),
  {
    id: "libtest",
    cue: /ns\/iter/,
    sideEffects: /^test_.*_bench$/,
    read: ({ lines }) => addressed(lines.flatMap(rowIn)),
  },
];
