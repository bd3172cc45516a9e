import { relative } from "node:path";
import { shellWord } from "../core/format-command.js";
import { fillTemplate } from "../store/templates.js";
import type { Engine } from "./engine.js";
import { commitFirst, facts, LOST, lines, shared } from "./prose-engines.js";

/** A discard in pi removes every uncommitted file outside `.auto`. So the scripts read a copy of the plan there. */
const PLAN = ".auto/plan.md";

export const pi: Engine = {
  ...shared,
  write(exported) {
    const folder = relative(exported.cwd, exported.out);
    const command = exported.scoreWith(PLAN);
    return {
      files: {
        ".auto/prompt.md": fillTemplate("export/pi-prompt.md", facts(exported)),
        ".auto/measure.sh": fillTemplate("export/pi-measure.sh", { command }),
        ".auto/checks.sh": fillTemplate("export/pi-checks.sh", { command }),
        [PLAN]: exported.planText.replace(/\n$/, ""),
      },
      lost: LOST,
      steps: [
        ...commitFirst(exported, "A discard in pi deletes or resets whatever is not committed"),
        `Start pi in ${folder ? shellWord(folder) : "this folder"}, and enter \`/autoresearch\` with the words "follow .auto/prompt.md".`,
      ],
    };
  },
  print: (readings, address) => lines(readings, address, (name, value) => `METRIC ${name}=${value}`),
};
