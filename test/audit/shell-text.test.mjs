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
