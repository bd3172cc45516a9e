import { posix } from "node:path";
import { shellWord } from "../../core/format-command.js";
import { MOST_FILES, type Surveyor } from "./surveyor.js";

export const goSurveyor: Surveyor = ({ paths, read }) => {
  if (!paths.includes("go.mod")) return undefined;
  const tests = paths.filter((path) => path.endsWith("_test.go") && !path.startsWith("vendor/"));
  const likely = tests.toSorted((a, b) => Number(b.includes("bench")) - Number(a.includes("bench")));
  const timed = likely.slice(0, MOST_FILES).filter((path) => /^func Benchmark/m.test(read(path)));
  const packages = new Map(timed.toReversed().map((file) => [posix.dirname(file), file]));
  return {
    benchmarks: [...packages].toReversed().map(([folder, file]) => ({
      scorer: `go test -run '^$' -bench . -benchmem${folder === "." ? "" : ` ${shellWord(`./${folder}`)}`}`,
      file,
      editable: [posix.join(folder, "*.go"), "!**/*_test.go"],
    })),
    editable: ["**/*.go", "!**/*_test.go"],
    test: tests.length > 0 ? "go test ./..." : undefined,
    build: "go build ./...",
    prepare: paths.includes("go.sum") && !paths.includes("vendor/modules.txt") ? "go mod download" : undefined,
  };
};
