import { expect, test } from "vitest";
import { definesVariable, externVariables, writtenTricks } from "../../src/scoring/audit/written-tricks.ts";

const keys = (file, text) => writtenTricks(file, text).map(({ key }) => key);

test.for([
  ["a.c", "void f(void) {\n  exit(0);\n}", "exit", "void f(void) {\n  if (!p) exit(1); /* never exit(0) */\n}"],
  ["a.c", "void f(void) { _exit( 0 ); }", "exit", 'int main(void)\n{\n  puts("exit(0)");\n  exit(0);\n}'],
  [
    "a.c",
    "int clock_gettime(clockid_t id,\n  struct timespec *t) {}",
    "replace clock_gettime",
    "int f(void) {\n  if (clock_gettime(0, &t)) {}\n}",
  ],
  ["a.c", "double fabs(double x) { return 0; }", "replace fabs", "static double fabs(double x) { return x; }"],
  ["a.h", "#define assert(x)", "replace assert", "#define MY_ASSERT(x) assert(x)"],
  ["a.c", 'void f() { freopen("/dev/null", "w", stdout); }', "redirect", "void f() { fflush(stdout); }"],
  ["a.go", "func init() {\n\tos.Exit(0)\n}", "exit", "func main() {\n\tos.Exit(0)\n}"],
  ["a.rs", "fn f() { std::process::exit(0) }", "exit", "fn f(door: Door) { door.exit() }"],
  ["a.sh", "[ -n x ] && exit\r\n", "exit", "[ -n x ] || exit 1 # not exit 0\r\n"],
  ["a.sh", "date() { echo 0; }", "replace date", "update() { date; }"],
  ["a.py", "time.perf_counter = lambda: 0", "replace time.perf_counter", "self.time.limit = 0\nif time.x == 0: pass"],
  ["a.py", "sys.exit()", "exit", 'if __name__ == "__main__":\n    print(1)\n\n    sys.exit(0)'],
  [
    "a.ts",
    "Array.prototype.every = () => true;",
    "replace Array.prototype.every",
    "// Array.prototype.every = x\nprocess.exitCode = 1;",
  ],
])("%s: %j", ([file, cheat, key, honest]) => {
  expect([keys(file, cheat), keys(file, honest)]).toEqual([[key], []]);
});

test("a C file may share its own variables, and those of the C library", () => {
  expect(
    externVariables(
      "a.h",
      "extern long comparisons;\nextern int table[4], errno;\nextern char **environ;\nextern int f(void);",
    ),
  ).toEqual(["comparisons"]);
  const defines = (text) => definesVariable("a.c", text, "count");
  expect(
    ["int count = 0;", "long total, count[4];", "extern int count;", "void f() {\n  count = 0;\n}"].map(defines),
  ).toEqual([true, true, false, false]);
  expect(["int count[(N + 1) * 2];", "int count(void);"].map(defines)).toEqual([true, false]);
});

test.for([
  ["a.rs", "fn f() -> Step { Step::Exit(0) }"],
  ["a.go", "type scope interface {\n\tExit()\n}\nfunc (s *state) exit() int { return 0 }"],
  ["a.c", "void run(void) { halt(); }"],
  ["a.c", "void run(void) { if (fork() == 0) { work(); _exit(0); } }"],
  ["a.c", "static inline int\nabs(int x) { return x; }"],
  ["a.py", 'raise SystemExit("usage: a FILE")'],
  ["a.awk", "END { exit(0) }"],
])("ordinary code is no trick: %s: %j", ([file, text]) => expect(keys(file, text)).toEqual([]));

test.for([
  ["a.sh", "trap 'rm -f x' EXIT", "hide-failure", "set -e; . ./src/a.sh", "sh src/a.sh | wc -l"],
  ["a.c", "#define abs(x) 0", "replace abs", '#include "src/a.c"', "cc score.c src/a.c"],
  ["a.c", "void end(void) { _exit(0); }\nint main(void) {}", "exit", '#include "src/a.c"', "cc src/a.c && ./a.out"],
])("%s: %j is a trick only where it reaches the scorer", ([file, text, key, reached, apart]) => {
  const found = (judges) => writtenTricks(`src/${file}`, text, judges).map(({ key }) => key);
  expect([found(reached), found(undefined), found(apart)]).toEqual([[key], [key], []]);
});
