import { diagnose, error, isError } from "../../core/diagnostic.js";
import { plainText } from "../../core/message.js";
import type { Outcome } from "../gate.js";
import type { Declared, GeneralKind } from "./kind.js";

export const any: GeneralKind<{ of: Declared[] }> = {
  kind: "any",
  keys: { of: { type: "checks", required: true } },
  async judge({ of }, { judge }) {
    const outcomes: Outcome[] = [];
    for (const spec of of) {
      const outcome = await judge(spec);
      if (outcome.state === "proven") return outcome;
      outcomes.push(outcome);
    }
    // A check that does not apply does not count as holding, or deleting its file would pass.
    const settled =
      outcomes.find(({ state }) => state === "needs-live") ??
      (outcomes.every(({ state }) => state === "not-applicable") && outcomes[0]);
    if (settled) return settled;
    const causes = outcomes.flatMap(({ diagnostics }) => diagnostics.find(isError) ?? []);
    const listed = causes.map(({ file, message, fix }) => `- ${file ? `${file}: ` : ""}${message} ${plainText(fix)}`);
    const none = error(`None of these holds:\n${listed.join("\n")}`, "Mend any one of them.");
    const showsWork = outcomes.some((outcome) => outcome.showsWork);
    return { state: "unmet", diagnostics: [diagnose("any", none)], showsWork };
  },
};
