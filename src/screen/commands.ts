import { commandLine } from "../agents/hosts.js";
import { RIGHTS } from "../agents/rights.js";
import { type Agent, agentName, readAgentName } from "../plan/agent-name.js";
import { type Consent, obtainGo } from "../setup/consent.js";
import type { Session } from "../system/session.js";
import { diagnose, error, warning } from "../text/diagnostic.js";
import { usageFault } from "../text/fault.js";
import { clip, columns, duration, paragraphs } from "../text/printable.js";
import { type Result, respond } from "../text/result.js";
import { findContainment } from "./contain.js";
import { lowerBound, TRIALS } from "./exam.js";
import { type Row, readScorecard, type Standing, scorecardPath, standingOf } from "./scorecard.js";
import { CALL_MINUTES, casesOf, sitExam } from "./sit.js";

export interface ScreenOptions extends Session, Consent {
  /** `worker` or `skeptic`. */
  role: string;
  /** `<host> [model] [effort]`. */
  agent?: string;
  command?: string;
  /** Replays the exam of an earlier row. A pass of it does not count. */
  seed?: string;
}

const CONTAINMENTS = {
  bubblewrap: "Code that it writes is graded under bubblewrap, with no network.",
  none: "None: bubblewrap is not installed or not allowed here, so code that it writes is graded with your rights.",
};
const cost = ({ costUsd }: Row) => (costUsd === null ? "unknown" : `$${costUsd.toFixed(2)}`);

function candidate({ agent, command }: ScreenOptions): Agent {
  if (Boolean(agent?.trim()) === Boolean(command?.trim()))
    throw usageFault("Give either a host or `--command`.", "As in `agent screen --role worker claude haiku`.");
  const read = command ? { command } : readAgentName(agent ?? "");
  if ("problem" in read)
    throw usageFault(`That agent cannot be used: ${read.problem}.`, "As in `agent screen --role worker claude haiku`.");
  return read;
}

function summary(row: Row): string {
  const { identity, counts, verdict } = row;
  const bound = `So few cases show only that its true pass rate on such tasks is at least ${Math.floor(100 * lowerBound(counts.cases))}%, with 95% confidence.`;
  const headline = { pass: "Passed:", fail: "Failed:", "no-verdict": "No verdict:" }[verdict];
  const rows = [
    ["Version", clip(identity.version, 40)],
    ["Model", identity.model],
    ["Containment", row.containment],
    ["Seed", `${row.seed}${row.replay ? " (a replay, so a pass does not count)" : ""}`],
    ["Spent", `${duration(row.seconds)}; cost ${cost(row)}`],
  ];
  return paragraphs(
    `${headline} ${agentName(identity.agent)} as ${row.role}, with ${counts.passed} of ${counts.cases} cases passed.\n${columns(rows)}`,
    `This is a screening, on small JavaScript tasks.${verdict === "pass" ? ` ${bound}` : ""}`,
  );
}

/** A short exam that the host grades. The exit code is 0 for a pass, 1 for a failure and 2 for no verdict. */
export function screenAgent(options: ScreenOptions): Promise<Result<{ row: Row; lowerBound: number | null }>> {
  return respond<{ row: Row; lowerBound: number | null }>("agent screen", async () => {
    const { role, seed, signal, onProgress } = options;
    if (role !== "worker" && role !== "skeptic")
      throw usageFault("`--role` must be `worker` or `skeptic`.", "Say which the agent is to be.");
    const agent = candidate(options);
    const containment = await findContainment(signal);
    const rows = [
      ["Agent", commandLine(agent)],
      [
        "Calls",
        `at most ${casesOf(role) + 1}: a spike, then ${TRIALS} trials as ${role}; ${CALL_MINUTES} min each at most`,
      ],
      ["Containment", CONTAINMENTS[containment]],
    ];
    const preview = paragraphs(columns(rows), RIGHTS);
    const refusal = await obtainGo(options, {
      check: "screening",
      preview,
      who: "Whoever pays for the calls starts it",
    });
    if (refusal) return { ...refusal, exitCode: 2 };

    const row = await sitExam({ agent, role, containment, seed, signal, onProgress });
    const findings = {
      pass: [],
      fail: [
        diagnose("screening", error(row.reason, `Choose another agent. \`--seed ${row.seed}\` replays this exam.`)),
      ],
      "no-verdict": [
        diagnose(
          "environment",
          error(row.reason, "See that it is installed, signed in and within its limits, then try again."),
        ),
      ],
    };
    return {
      data: { row, lowerBound: row.verdict === "pass" ? lowerBound(row.counts.cases) : null },
      diagnostics: findings[row.verdict],
      before: summary(row),
    };
  });
}

/** The scorecard, with what each row is worth today. */
export function listAgents(options: Session = {}): Promise<Result<{ path: string; rows: (Row & Standing)[] }>> {
  return respond("agent list", async () => {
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
      cost(row),
      row.seed,
      `${row.state}${row.why ? `: ${clip(row.why, 70)}` : ""}`,
    ]);
    const table = paragraphs(
      columns([["date", "role", "agent", "cases", "cost", "seed", "state"], ...lines], ""),
      `Anyone can edit ${path}, so a stored pass is provisional and grants nothing.`,
    );
    return {
      data: { path, rows },
      diagnostics: damaged.map((line) =>
        diagnose(
          "scorecard",
          warning("This line is not a row that can be read.", "Delete it, unless a newer Holdshort wrote it.", {
            line,
          }),
          path,
        ),
      ),
      before: rows.length > 0 ? table : "No agent has been screened here.",
    };
  });
}
