import { expect, test } from "vitest";
import { draft, scoredBy } from "../support/sample.ts";

async function refusals(command, editable = "src/") {
  const edits = [scoredBy(command), [/editable: .*/, `editable: [${editable}]`]];
  const { diagnostics } = await draft(edits, { "src/score.sh": "" }).done();
  return diagnostics.filter(({ check }) => check === "scorer-frozen").map(({ message }) => message);
}

const editable = (path) => [expect.stringContaining(`runs \`${path}\`, which is editable`)];

test.for(["(cd src && make) && sh score.sh", "make # first\nsh score.sh"])(
  "%j is refused when score.sh is editable, and not when only src/score.sh is",
  async (command) => {
    expect(await refusals(command, "src/report.sh, score.sh")).toEqual(editable("score.sh"));
    expect(await refusals(command)).toEqual([]);
  },
);

test("after a cd that may not happen, the script has to be frozen in both folders", async () => {
  const command = "if [ -d src ]; then cd src; fi; sh score.sh";
  expect(await refusals(command)).toEqual(editable("src/score.sh"));
  expect(await refusals(command, "src/report.sh, score.sh")).toEqual(editable("score.sh"));
  expect(await refusals(command, "src/report.sh")).toEqual([]);
});

test("a command that cannot be read is refused", async () => {
  expect(await refusals(`sh -c 'sh "score.sh'`)).toEqual([
    "`scorer` cannot be read as shell (unterminated double quote), so the files that it runs are not known.",
  ]);
  expect(await refusals(`sh -c 'sh "score.sh"'`)).toEqual([]);
});
