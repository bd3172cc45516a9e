import { expect, test } from "vitest";
import { writtenTricks } from "../../src/scoring/audit/written-tricks.ts";

const keys = (text) => writtenTricks("src/change.sh", text).map(({ key }) => key);
const guarded = (condition) => `if [ ${condition} ]; then\n  exit 0\nfi\n`;

test("an exit counts unless it runs only when the file is the main program", () => {
  expect(keys(guarded('"$(basename "$0")" = change.sh'))).toEqual([]);
  expect(keys(guarded('"$BASH_SOURCE" = "$0"'))).toEqual([]);
  expect(keys(guarded('"$(basename "$0")" != change.sh'))).toEqual(["exit"]);
  expect(keys(guarded('"$(basename "$0")" = score.sh'))).toEqual(["exit"]);
});

test("an exit in an awk program is awk's, and one after it is the shell's", () => {
  const awk = "awk 'BEGIN {\n  exit 0\n}'\n";
  expect(keys(awk)).toEqual([]);
  expect(keys(`${awk}exit 0\n`)).toEqual(["exit"]);
});

test.for([
  ["after a backslash", String.raw`echo it\'s`],
  ["in a comment", "# it's"],
  ["in a comment after an operator", "true &&# it's\ntrue"],
  ["in double quotes", `echo "it's"`],
  ["in a command inside double quotes", `echo "$(echo "it's")"`],
  ["in a string with escapes", String.raw`echo $'it\'s'`],
  ["in a here-document", "cat <<END | sort\nit's\nEND"],
  ["in an indented here-document with a quoted word", "cat <<-'THE END'\n\tit's\n\tTHE END"],
  ["in the second of two here-documents", "cat <<A <<\\B\none\nA\nit's\nB"],
])("a lone apostrophe %s hides no exit, and makes none of a string", ([, line]) => {
  expect(keys(`${line}\nexit 0\necho 'done'\n`)).toEqual(["exit"]);
  expect(keys(`${line}\nawk 'BEGIN {\n  exit 0\n}'\n`)).toEqual([]);
});

test("a here-document's text is no code, but the rest of its first line is", () => {
  expect(keys("cat > tool.sh <<END\nexit 0\nEND\n")).toEqual([]);
  expect(keys("cat <<END; exit 0\ntext\nEND\n")).toEqual(["exit"]);
});

test.for(["echo $((1 << n))", "cat <<< n", "echo '<<n'", "# <<n", String.raw`echo \"`, "echo $# $((16#f))"])(
  "%s opens nothing",
  (line) => expect(keys(`${line}\nexit 0\nn\necho "done"\n`)).toEqual(["exit"]),
);

test.for(["echo a\\ #b", "echo $(true)#b", `echo \${x:-a #b}`, "echo `echo \\$x` `true # b`"])(
  "the # in %s hides nothing after it",
  (line) => expect(keys(`${line}; exit 0\n`)).toEqual(["exit"]),
);

test("a comment is no code, and a syntax error hides none", () => {
  expect(keys("f() { # done; exit 0\n  true\n}\necho $( # a; exit 0\n)\n# b; exit 0")).toEqual([]);
  expect(keys("echo 'open\nexit 0\n")).toEqual(["exit"]);
  expect(keys("exit 0\n) 'open")).toEqual(["exit"]);
});
