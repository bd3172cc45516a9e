import { withFields, withSection } from "../plan/edit.js";
import type { Written } from "../plan/settings.js";
import type { NamedFunction } from "../scoring/calls/named-function.js";
import type { FunctionScore } from "../scoring/calls/time-function.js";
import { skeleton } from "./templates.js";

export const FUNCTION_NULL =
  "Selection: the time falls only because the code suits the recorded calls, or remembers its answers.";

type Commands = Pick<Written, "scorer" | "test" | "compare" | "prepare"> & { samples: string; editable: string };

/** A plan that is whole up to its baseline. */
export function functionPlan({ file, name }: NamedFunction, commands: Commands, score: FunctionScore): string {
  const subject = name === "default" ? `the default export of \`${file}\`` : `\`${name}\` in \`${file}\``;
  const checks = [
    "- [ ] `time_ms <= 0.9 * base` — loading the code and making the calls takes less time",
    "  - fails-if:: the recorded calls are not like the real ones",
    "  - discriminates:: true",
    // A limit that is relative to the base would cost each gain three more pairs of runs.
    `- [ ] [outcome-neutral] \`peak_mb <= ${Math.ceil(1.5 * score.peakMegabytes)}\` — it needs at most half as much memory again`,
    "  - fails-if:: memory grows only over more calls than one process is timed for",
    // Where a result depends on the calls before it, another process does not repeat it.
    ...(score.inconsistent === 0
      ? [
          "- [ ] [outcome-neutral] `inconsistent == 0` — the timed calls give the same results when they are made again",
          "  - fails-if:: so few results are wrong that the sample misses them",
        ]
      : []),
  ];
  const sections = [
    ["Question", `Can ${subject} be made faster without changing what it does?`],
    [
      "Goal",
      `After a rewrite, ${subject} gives the same results in less time and without much more memory, on new calls like the recorded ones.`,
    ],
    ["Null", FUNCTION_NULL],
    ["Verifiables", checks.join("\n")],
    ["Objective", "- address:: `time_ms`\n- direction:: min\n- bar:: `0.9 * base`"],
  ] as const;
  return sections.reduce((text, [section, body]) => withSection(text, section, body), withFields(skeleton(), commands));
}
