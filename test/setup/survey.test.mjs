// What page 3 offers, from reading the repository.
import { expect, test } from "vitest";
import { fieldLine } from "../../src/plan/edit.ts";
import { parsePlan } from "../../src/plan/plan.ts";
import { survey } from "../../src/wizard/survey/survey.ts";
import { Folder } from "../support/folder.ts";
import { draft } from "../support/sample.ts";

const manifest = (scripts, devDependencies) => JSON.stringify({ scripts, devDependencies }, null, 2);

function proposalsFor(files, untracked = {}) {
  const { path } = new Folder().write({ ...files, ...untracked });
  const { proposals } = survey({ repository: { folder: path, top: path, prefix: "" }, paths: Object.keys(files) });
  return JSON.parse(JSON.stringify(proposals).replaceAll(path, "/repo"));
}

const TIMED = "def test_speed(benchmark):\n    benchmark(f)\n";

test.for([
  ["nothing that is known", { "notes.txt": "" }, []],
  [
    "npm scripts, with the suites beside the code",
    {
      "package.json": manifest({ bench: "vitest bench", "bench:watch": "x", test: "vitest run" }, { vitest: "4" }),
      "package-lock.json": "",
      ...{ "src/a.ts": "", "src/a.test.ts": "", "src/a.bench.ts": "" },
    },
    [
      {
        editable: "src/, !**/*.test.ts, !**/*.bench.ts",
        scorer: "npm run --silent bench",
        test: "npm test",
        prepare: "npm ci",
      },
    ],
  ],
  [
    "vitest with no script, under pnpm, and the test that `npm init` writes",
    {
      "package.json":
        `\ufeff${manifest({ test: 'echo "Error: no test specified" && exit 1' }, { vitest: "4" })}`.replaceAll(
          "\n",
          "\r\n",
        ),
      ...{ "pnpm-lock.yaml": "", "lib/a.js": "", "perf/a.bench.js": "" },
    },
    [{ editable: "lib/", scorer: "npx vitest bench --run", prepare: "pnpm install --frozen-lockfile" }],
  ],
  ["a broken package.json", { "package.json": "{", "index.js": "" }, [{ editable: "index.js" }]],
  [
    "Go packages, one with no benchmark",
    { "go.mod": "", "go.sum": "", "a/a_test.go": "func TestA(", "b/b_test.go": "package b\r\nfunc BenchmarkB(" },
    [
      {
        editable: "b/*.go, !**/*_test.go",
        scorer: "go test -run '^$' -bench . -benchmem ./b",
        test: "go test ./...",
        prepare: "go mod download",
        build: "go build ./...",
      },
    ],
  ],
  [
    "cargo benches",
    {
      "Cargo.toml": "",
      "Cargo.lock": 'source = "registry"',
      "src/lib.rs": "",
      "benches/sort.rs": "",
      "benches/util/mod.rs": "",
    },
    [
      {
        editable: "src/",
        scorer: "cargo bench --bench sort",
        test: "cargo test",
        prepare: "cargo build --locked --release --all-targets && cargo test --no-run",
        build: "cargo bench --bench sort --no-run",
      },
    ],
  ],
  [
    "pytest-benchmark under uv",
    { "uv.lock": "", "pkg/__init__.py": "", "tests/__init__.py": "", "tests/test_a.py": TIMED },
    [
      {
        editable: "pkg/",
        scorer: "uv run --no-sync python -m pytest -q --benchmark-only tests/test_a.py",
        test: "uv run --no-sync python -m pytest -q --benchmark-disable",
        prepare: "uv sync --frozen",
      },
    ],
  ],
  [
    "a script and unittest",
    { "eval.py": "", "model.py": "", "test_model.py": "import unittest\n" },
    [{ editable: "model.py", scorer: "python3 eval.py", test: "python3 -m unittest" }],
  ],
  [
    "a Makefile in a Go module",
    { "go.mod": "", "a_test.go": "", Makefile: "perf := 1\nbench: all\n\t./x\n" },
    [{ editable: "**/*.go, !**/*_test.go", scorer: "make -s bench", test: "go test ./...", build: "go build ./..." }],
  ],
  [
    "C with a Makefile",
    { "src/a.c": "", Makefile: "all: a\nbench: all\n" },
    [{ editable: "src/", scorer: "make -s bench", build: "make -s" }],
  ],
  [
    "CMake",
    { "src/a.cc": "", "CMakeLists.txt": "add_executable(sort_bench b.cc)\n" },
    [{ editable: "src/", scorer: "build/sort_bench", build: expect.stringContaining("cmake --build build") }],
  ],
  [
    "TypeScript",
    { "src/a.ts": "", "tsconfig.json": "", "package.json": manifest({ build: "tsc", bench: "node b.js" }) },
    [{ editable: "src/", scorer: "npm run --silent bench", build: "npm run --silent build" }],
  ],
])("%s", ([, files, expected]) => expect(proposalsFor(files)).toEqual(expected));

test("a virtual environment is named by its absolute path, and src/ comes before an installed copy", () => {
  const [{ scorer }] = proposalsFor({ "src/pkg/a.py": "", "tests/test_a.py": TIMED }, { ".venv/pyvenv.cfg": "" });
  expect(scorer).toBe("/repo/.venv/bin/python -m pytest -q -o pythonpath=src --benchmark-only tests/test_a.py");
});

test.for([
  "*.go, !**/*_test.go",
  "go test -run '^$' -bench .",
  "'/my repo/python' a.py",
  "a # b",
  "a: b",
  "-x",
  'say "é"',
])("the offered line for %s reads back as it is", (value) =>
  expect(parsePlan(`---\n${fieldLine("scorer", value)}\n---\n`).settings.scorer).toBe(value),
);

test("page 3 makes the offer without running it, and stays within its budget", async () => {
  const names = Array.from({ length: 30 }, (_, n) => `bench:${"a-long-name-".repeat(5)}${n}`);
  const scripts = Object.fromEntries(["bench", ...names, "test"].map((name) => [name, "touch ran"]));
  const project = new Folder().init().commit({ "package.json": manifest(scripts), "src/a.js": "" });
  await project.call("begin");
  const { text, data } = await project.call("step", { step: 3 });
  expect(text).toContain("change only `src/`, and score with `npm run --silent bench`. Is that right?");
  expect(text).toContain("```yaml\neditable: src/\nscorer: npm run --silent bench\ntest: npm test\n```");
  expect([data.page.spine.files_to_read, text.length < 2500, project.has("ran")]).toEqual([
    ["package.json"],
    true,
    false,
  ]);
});

test("once a scorer is chosen, the page asks about that one and offers no other", async () => {
  const { text } = await draft([], { "package.json": manifest({ bench: "x" }) }).call("step", { step: 3 });
  expect([text.includes("score with `sh score.sh`"), text.includes("```yaml")]).toEqual([true, false]);
});
