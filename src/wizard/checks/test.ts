import { error, warning } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { count, some } from "../../core/wording.js";
import { fieldPlace } from "../../plan/places.js";
import { baselineFresh } from "./baseline-fresh.js";
import type { Check } from "./check.js";

export const test: Check = {
  id: "test",
  needs: [baselineFresh],
  judge({ plan }) {
    const { skipped, skippedTests: names, ranNoTest } = plan.record?.ran ?? {};
    if (!skipped) return [];
    const what = `In the workspace, the test skipped ${count(skipped, "test")}${names ? ` (${some(names, 3)})` : ""}`;
    const at = fieldPlace(plan, "test");
    return ranNoTest
      ? error(
          `${what} and ran none, so it would pass any change.`,
          say`If they need files that git ignores, list those under \`share\`. If they need a package, install it with \`prepare\`. Then run ${command("baseline")}.`,
          at,
        )
      : warning(
          `${what}, which no attempt will have to pass.`,
          "Nothing, if they are skipped in your checkout too. If they need files that git ignores, list those under `share`.",
          at,
        );
  },
};
