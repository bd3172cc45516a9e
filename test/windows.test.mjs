import { homedir } from "node:os";
import { posix, win32 } from "node:path";
import { expect, test } from "vitest";
import { nodeCommand, scriptBehind } from "../src/cli/program-name.ts";
import { commandWord } from "../src/core/format-command.ts";
import { leadsOutside, normalizePath } from "../src/formats/paths.ts";
import { isInside, relativePath, resolvePath } from "../src/store/files.ts";

test.for([
  ["C:\\repo\\auto\\q1\\plan.md", "auto/q1/plan.md", true],
  ["c:/REPO/a.md", "a.md", true],
  ["C:\\repo\\..data\\a", "..data/a", true],
  ["C:\\repo", "", true],
  ["C:\\repository\\a", "../repository/a", false],
  ["D:\\repo\\a", "D:/repo/a", false],
  ["\\\\server\\share\\a", "//server/share/a", false],
])("from C:\\repo, %s is %j", ([path, way, inside]) => {
  expect([relativePath("C:\\repo", path, win32), isInside(path, "C:\\repo", win32)]).toEqual([way, inside]);
});

test("elsewhere a backslash is part of a name", () => {
  expect([relativePath("/a", "/a/..\\b", posix), isInside("/a/..\\b", "/a", posix)]).toEqual(["..\\b", true]);
});

test("~ is the home folder before either separator", () => {
  expect(resolvePath("C:\\repo", "~\\data", win32)).toBe(win32.resolve("C:\\repo", homedir(), "data"));
  expect(resolvePath("C:\\repo", "~data", win32)).toBe("C:\\repo\\~data");
});

test("a check's path may have backslashes, but no drive or share", () => {
  const paths = ["docs\\a.md", "C:\\a.md", "\\\\server\\share\\a.md", "a\\..\\..\\b"];
  expect(paths.map((path) => leadsOutside(normalizePath(path)))).toEqual([false, true, true, true]);
});

test.for([
  ["auto/q1/plan.md", "auto/q1/plan.md"],
  ["name=pay", "name=pay"],
  ["our brief.md", '"our brief.md"'],
  ["it's a&b", '"it\'s a&b"'],
  ["a,b", '"a,b"'],
  ["@team", '"@team"'],
  ["a\\b", '"a\\b"'],
  ["a b\\", "'a b\\'"],
  ["%PATH%", "'%PATH%'"],
  ["it's $(x)", "'it''s $(x)'"],
])("on Windows the word %s is printed as %s", ([word, printed]) => {
  expect(commandWord(word, "win32")).toBe(printed);
});

test("the program is started by a line that its shell can run", () => {
  const node = "C:\\Program Files\\nodejs\\node.exe";
  expect(nodeCommand("node", "C:\\My Tools\\h.cjs", win32)).toBe('node "C:/My Tools/h.cjs"');
  expect(nodeCommand(node, "C:\\h.cjs", win32)).toBe('& "C:/Program Files/nodejs/node.exe" C:/h.cjs');
  expect(nodeCommand("/my bin/node", "/h.cjs", posix)).toBe("'/my bin/node' /h.cjs");
});

test("the .cmd file that PATHEXT finds stands for npm's copy of the script", () => {
  expect(
    ["C:\\npm\\holdshort.CMD", "C:\\app\\node_modules\\.bin\\holdshort.CMD"].map((found) => scriptBehind(found, win32)),
  ).toEqual([
    "C:\\npm\\node_modules\\holdshort\\dist\\holdshort.cjs",
    "C:\\app\\node_modules\\holdshort\\dist\\holdshort.cjs",
  ]);
});
