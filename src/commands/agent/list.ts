import { findContainment } from "../../agents/exam/contain.js";
import {
  describeCost,
  type Row,
  readScorecard,
  type Standing,
  scorecardPath,
  standingOf,
} from "../../agents/exam/scorecard.js";
import type { Caller } from "../../core/caller.js";
import { diagnoseAll, warning } from "../../core/diagnostic.js";
import { type Result, respond } from "../../core/result.js";
import { columns } from "../../core/table.js";
import { clip, paragraphs } from "../../core/wording.js";
import { agentName } from "../../plan/agent-name.js";

const unreadableRow = (line: number) =>
  warning("This line is not a row that can be read.", "Delete it, unless a newer Holdshort wrote it.", { line });

/** The scorecard, with whether each row still counts. */
export function listAgents(options: Caller = {}): Promise<Result<{ path: string; rows: (Row & Standing)[] }>> {
  return respond("agent list", {}, async () => {
    const path = scorecardPath();
    const { rows: stored, damaged } = readScorecard();
    const containment = await findContainment(options.signal);
    const rows = await Promise.all(
      stored.map(async (row) => ({ ...row, ...(await standingOf(row, stored, containment)) })),
    );
    const lines = rows.map((row) => [
      row.time.slice(0, 10),
      row.role,
      clip(agentName(row.identity.agent), 40),
      `${row.counts.passed}/${row.counts.cases}`,
      describeCost(row),
      row.seed,
      `${row.state}${row.why ? `: ${clip(row.why, 70)}` : ""}`,
    ]);
    const table = paragraphs(
      columns([["date", "role", "agent", "cases", "cost", "seed", "state"], ...lines], ""),
      `Anyone can edit ${path}, so a stored pass is provisional and grants nothing.`,
    );
    return {
      data: { path, rows },
      diagnostics: diagnoseAll("scorecard", damaged.map(unreadableRow), path),
      before: rows.length > 0 ? table : "No agent has been screened here.",
    };
  });
}
