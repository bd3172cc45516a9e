import { addressed, type Benchmark, figure } from "../benchmark.js";
import type { Reader } from "../reader.js";
import { goEventLines } from "./go-events.js";

const OF_PACKAGE = /^(?:ok\s+(\S+)\s+\S+|(\S+))\s+coverage: ([\d.]+)% of statements/;
/** In a package's own folder, Go does not name it. */
const OF_THIS = /^coverage: ([\d.]+)% of statements/;
const OF_ALL = /^total:\s+\(statements\)\s+([\d.]+)%$/;

function coverageIn(line: string): Benchmark[] {
  const [, tested, untested, percent] = OF_PACKAGE.exec(line) ?? [];
  const within = (tested ?? untested)?.split("/");
  return within ? [{ name: "coverage", within, main: "statements", figures: figure("statements", percent, "%") }] : [];
}

/** `go test -cover`, and the last line of `go tool cover -func` */
export const goCoverReader: Reader = {
  id: "go-cover",
  cue: /statements/,
  sideEffects: /^coverage$|\.go$/,
  *read({ lines, owned }) {
    const candidates = [...lines, ...goEventLines(owned)].filter((line) => line.includes("statements"));
    const figures = candidates.flatMap((line) => figure("total", OF_ALL.exec(line)?.[1], "%"));
    yield* addressed([{ name: "coverage", main: "total", figures }]);
    const named = candidates.flatMap(coverageIn);
    const own = candidates.flatMap((line) => figure("statements", OF_THIS.exec(line)?.[1], "%"));
    yield* addressed(named.length > 0 ? named : [{ name: "coverage", main: "statements", figures: own }]);
  },
};
