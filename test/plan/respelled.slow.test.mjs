import fc from "fast-check";
import { format } from "prettier";
import { describe, expect, test } from "vitest";
import { errors, PLAN_PATH } from "../support/folder.ts";
import { proven, replaced } from "../support/sample.ts";
import { respell, someRespellings } from "./respellings.mjs";

describe("the same plan, with its seal, review and stamp", () => {
  test("any mix of respellings passes, and a backwards operator is still the one fault", async () => {
    const project = await proven();
    await project.call("approve", { yes: true });
    const signed = project.read();
    const faultsIn = async (text) => (await project.write({ [PLAN_PATH]: text }).done({ approved: true })).diagnostics;
    const property = fc.asyncProperty(someRespellings, async (names) => {
      const text = respell(signed, names);
      expect(await faultsIn(text)).toEqual([]);
      const backwards = replaced(text, [/(<=|≤|&lt;=)(?= ?40)/, ">="]);
      expect((await faultsIn(backwards)).map(({ check }) => check)).toEqual(["objective-op", "approval"]);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test.for(["preserve", "always", "never"])("after Prettier, with proseWrap %s", async (proseWrap) => {
    const notes =
      "## Notes\n\n|a|b|\n|-|:-:|\n|x_y * 2|*z*|\n\n* one\n* __two__\n\n```js\nlet a='b'\n```\n\n## Guidance";
    const marked = await proven([
      ["## Guidance", notes],
      [/^ {2}- /gm, "      "],
      ["same rows", "*same* rows of src/__init__.py (2*3)"],
      ["editable: src/", "editable: ['src/', 'score.sh']"],
    ]);
    await marked.call("guide", {
      text: "I will *read* each diff_of it, and I mean every single one of them, however long.",
      overrides: "scorer-frozen",
    });
    await marked.call("baseline");
    expect((await marked.call("approve", { yes: true })).ok).toBe(true);
    const formatted = await format(marked.read(), { parser: "markdown", proseWrap, printWidth: 50 });
    expect(formatted).not.toBe(marked.read());
    expect(errors(await marked.write({ [PLAN_PATH]: formatted }).done({ approved: true }))).toEqual([]);
  });
});
