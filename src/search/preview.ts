import { RIGHTS } from "../agents/rights.js";
import { meanOf } from "../measure/noise.js";
import { describeBase, describeObjective } from "../setup/summary.js";
import { columns, count, duration, paragraphs } from "../text/printable.js";
import { describeDiagnostic } from "../text/result.js";
import type { Admitted } from "./admit.js";
import { describePart, type Part } from "./casting.js";

function attemptRange(
  { plan: { settings }, record, resumed }: Admitted,
  seconds: number,
  limit = Number.POSITIVE_INFINITY,
): string {
  const room = Math.max(0, limit - (resumed?.attempts.length ?? 0));
  const fitting = (each: number) => Math.min(room, Math.ceil(seconds / each) * settings.parallel);
  // No worker is faster than a second, whatever the scorer is.
  const [least, most] = [fitting(settings.attempt_minutes * 60), fitting(meanOf(record.seconds) + 1)];
  const range =
    least === most ? `${most}` : `${least} (if each takes its full ${settings.attempt_minutes} min) to ${most}`;
  return `${range}${settings.parallel > 1 ? `, ${settings.parallel} at a time` : ""}; fewer if the bar is reached`;
}

/** What a run will do and may spend, for the owner to see before the go. */
export function preview(
  admitted: Admitted,
  parts: readonly Part[],
  attempts: number | undefined,
  notes: readonly string[],
): string {
  const { plan, resumed, warnings } = admitted;
  const { settings } = plan;
  const seconds = Math.max(0, settings.budget_hours * 3600 - (resumed?.spent ?? 0));
  const [worker, skeptic] = parts.map(describePart);
  const rows = [
    ["Objective", describeObjective(plan)],
    ["Today", describeBase(plan)],
    [
      "Resuming",
      resumed && `after ${count(resumed.attempts.length, "attempt")}, from ${resumed.start.commit.slice(0, 7)}`,
    ],
    ["Attempts", attemptRange(admitted, seconds, attempts)],
    [
      "Time",
      resumed
        ? `${duration(seconds)} left of ${count(settings.budget_hours, "hour")}`
        : `up to ${count(settings.budget_hours, "hour")}`,
    ],
    ["Prepare", settings.prepare],
    ["Launcher", settings.launcher],
    ["Scorer", settings.scorer],
    ["Worker", worker],
    ["Skeptics", skeptic && `${settings.skeptics} for each gain: ${skeptic}`],
  ];
  return paragraphs(
    columns(rows.flatMap(([label, value]) => (value ? [[`${label}`, value]] : []))),
    ...notes,
    RIGHTS,
    warnings.map(describeDiagnostic).join("\n"),
  );
}
