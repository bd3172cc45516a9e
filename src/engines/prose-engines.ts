import { relative } from "node:path";
import { shellWord } from "../core/format-command.js";
import { bullets } from "../core/wording.js";
import { showNumber } from "../formats/number.js";
import { conditionsOf, showCondition } from "../plan/verifiables.js";
import type { Readings } from "../scoring/run/controls.js";
import { fillTemplate } from "../store/templates.js";
import type { Engine, Exported } from "./engine.js";

// pi-autoresearch and autoresearch both brief an agent in prose, and read a score from a line.

const metricName = (address: string) => address.replace(/[^\w.]/g, "_");

/** The objective comes first, and no other address may take its name. */
function lines(readings: Readings, address: string, form: (name: string, value?: number) => string): string {
  const others = Object.keys(readings).filter((other) => metricName(other) !== metricName(address));
  return [address, ...others].map((name) => form(metricName(name), readings[name])).join("\n");
}

function facts({ plan, objective, today, minGain, scoreHere }: Exported) {
  const controls = conditionsOf(plan.verifiables).filter(({ control, heldOut }) => control && !heldOut);
  const { editable } = plan.settings;
  return {
    goal: plan.goal,
    null: plan.null,
    metric: metricName(objective.address),
    better: objective.direction === "min" ? "lower" : "higher",
    bar: objective.bar,
    today: showNumber(today),
    noise: minGain > 0 ? ` A change of ${showNumber(minGain, 3)} or less is noise.` : "",
    editable: `${editable.map((entry) => `\`${entry}\``).join(", ")}${editable.some((entry) => entry.startsWith("!")) ? " (`!` excludes)" : ""}`,
    controls: bullets([
      ...controls.map((condition) => `\`${showCondition(condition)}\``),
      ...(plan.settings.test ? [`\`${plan.settings.test}\` passes`] : []),
    ]),
    guidance: bullets(plan.guidance.remarks) || "None.",
    command: scoreHere,
  };
}

const shared = {
  folder: ({ repository }) => repository.folder,
  refuse: (reason) => `Not valid. ${reason.replaceAll(":", ";")}`,
} satisfies Partial<Engine>;

const LOST = [
  "enforcement of `editable`, which is only a request there",
  "the private workspace: that engine edits and resets your own checkout, so commit your work first",
  "the budget, the mode, the worker and `prepare`",
];

/** The step that keeps the plan, its probes and its ledger from an engine that resets the owner's checkout. */
function commitFirst({ uncommitted }: Exported, risk: string): string[] {
  if (uncommitted === undefined) return [];
  const path = shellWord(uncommitted);
  return [
    `${risk}, and ${uncommitted} is not. Commit it first:\n  git add ${path} && git commit -m "Add the plan" -- ${path}`,
  ];
}

export const program: Engine = {
  ...shared,
  write: (exported) => ({
    files: { "program.md": fillTemplate("export/program.md", facts(exported)) },
    lost: LOST,
    steps: [
      ...commitFirst(exported, "A reset loses whatever is not committed"),
      "Start your agent there, and tell it to follow program.md.",
    ],
  }),
  print: (readings, address) => lines(readings, address, (name, value) => `${name}: ${value}`),
};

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
