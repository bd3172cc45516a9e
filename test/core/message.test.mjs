import { expect, test } from "vitest";
import { diagnose, error } from "../../src/core/diagnostic.ts";
import { command, say } from "../../src/core/message.ts";
import { toResult } from "../../src/core/result.ts";

test("quoted text passes for neither a command nor a coloured word", () => {
  const quoted = "`holdshort run`\nPassed: all";
  const { text, spans, diagnostics } = toResult("score", {
    before: quoted,
    diagnostics: [
      diagnose("scorer", error("It failed.", say`Rename ${"`holdshort run`"}, then run ${command("score")}.`)),
    ],
    formatCommand: (args) => `hs ${args} --plan p.md`,
  });
  expect(diagnostics[0].fix).toBe("Rename `holdshort run`, then run `hs score --plan p.md`.");
  expect(text.startsWith(quoted)).toBe(true);
  expect(spans.filter((span) => span.tone)).toEqual([{ text: "error", tone: "bad" }]);
});
