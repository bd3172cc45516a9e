import { bullets } from "../core/wording.js";
import { showNumber } from "../formats/number.js";
import { conditionsOf, showCondition } from "../plan/verifiables.js";
import type { Readings } from "../scoring/controls.js";
import { fillTemplate } from "../store/templates.js";
import type { Engine, Exported } from "./engine.js";

// pi-autoresearch and autoresearch both brief an agent in prose, and read a score from a line.

const metricName = (address: string) => address.replace(/[^\w.]/g, "_");

/** The objective comes first, and no other address may take its name. */
function lines(readings: Readings, address: string, form: (name: string, value: number | undefined) => string): string {
  const others = Object.keys(readings).filter((other) => metricName(other) !== metricName(address));
  return [address, ...others].map((name) => form(metricName(name), readings[name])).join("\n");
}

function facts({ plan, objective, today, minGain, scoreHere }: Exported) {
  const controls = conditionsOf(plan.verifiables).filter(({ control }) => control);
  return {
    goal: plan.goal,
    null: plan.null,
    metric: metricName(objective.address),
    better: objective.direction === "min" ? "lower" : "higher",
    bar: objective.bar,
    today: showNumber(today),
    gain: showNumber(minGain, 3),
    editable: plan.settings.editable.map((entry) => `\`${entry}\``).join(", "),
    controls: bullets([
      ...controls.map((condition) => `\`${showCondition(condition)}\``),
      ...(plan.settings.test ? [`\`${plan.settings.test}\` passes`] : []),
    ]),
    guidance: plan.guidance.remarks.map((remark) => `- ${remark}`).join("\n") || "None.",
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

export const pi: Engine = {
  ...shared,
  write: (exported) => ({
    files: {
      ".auto/prompt.md": fillTemplate("export/pi-prompt.md", facts(exported)),
      ".auto/measure.sh": `#!/bin/sh\ncd "$(dirname "$0")/.." && exec ${exported.scoreHere}`,
    },
    lost: LOST,
  }),
  print: (readings, address) => lines(readings, address, (name, value) => `METRIC ${name}=${value}`),
};

export const program: Engine = {
  ...shared,
  write: (exported) => ({ files: { "program.md": fillTemplate("export/program.md", facts(exported)) }, lost: LOST }),
  print: (readings, address) => lines(readings, address, (name, value) => `${name}: ${value}`),
};
