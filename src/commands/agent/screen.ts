import { commandLine } from "../../agents/command-line.js";
import { findContainment } from "../../agents/exam/contain.js";
import { LOWER_BOUND, type Role, TRIALS } from "../../agents/exam/exam.js";
import { CALL_MINUTES, casesOf, runExam } from "../../agents/exam/run-exam.js";
import { describeCost, type Row } from "../../agents/exam/scorecard.js";
import { NO_SANDBOX_NOTICE } from "../../agents/hosts.js";
import type { Caller } from "../../core/caller.js";
import { diagnose, error, type Problem } from "../../core/diagnostic.js";
import { usageFault } from "../../core/fault.js";
import { command, type Message, messageParagraphs, say } from "../../core/message.js";
import type { Options } from "../../core/options.js";
import { type Result, respond } from "../../core/result.js";
import { columns } from "../../core/table.js";
import { clip, duration, paragraphs } from "../../core/wording.js";
import { findSandbox } from "../../exec/find-sandbox.js";
import { type Agent, agentName, readAgentName } from "../../plan/agent-name.js";
import { type Consent, consentToStart } from "../shared/consent.js";

export interface ScreenOptions extends Pick<Options, "program">, Caller, Consent {
  role: Role;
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

export function requireRole({ role }: ScreenOptions): Role {
  if (role === "worker" || role === "skeptic") return role;
  throw usageFault("`--role` must be `worker` or `skeptic`.", "Say which the agent is to be.");
}

export function candidate({ agent, command }: Pick<ScreenOptions, "agent" | "command">): Agent {
  if (Boolean(agent?.trim()) === Boolean(command?.trim()))
    throw usageFault("Give either a host or `--command`.", "As in `agent screen --role worker claude haiku`.");
  const read = command ? { command } : readAgentName(agent ?? "");
  if ("problem" in read)
    throw usageFault(`That agent cannot be used: ${read.problem}.`, "As in `agent screen --role worker claude haiku`.");
  return read;
}

export function consentToScreen(options: ScreenOptions, rows: string[][], rights = NO_SANDBOX_NOTICE) {
  const preview = paragraphs(columns(rows), rights);
  return consentToStart(options, { check: "screening", preview, who: "Whoever pays for the calls starts it" });
}

function whyNoPass({ verdict, reason, seed }: Row): Problem[] {
  if (verdict === "pass") return [];
  if (verdict === "fail")
    return [diagnose("screening", error(reason, `Choose another agent. \`--seed ${seed}\` replays this exam.`))];
  const fix = "See that it is installed, signed in and within its limits, then try again.";
  return [diagnose("environment", error(reason, fix))];
}

function summary(row: Row): Message {
  const { identity, counts, verdict } = row;
  const bound = say` ${`${TRIALS} trials are too few to give a pass rate: an agent that gets through only ${Math.floor(100 * LOWER_BOUND)}% of such trials passes this exam 1 time in 20.`} They say nothing of your own code. ${command(`agent screen --role ${row.role} --plan`)} tries an agent on that.`;
  const headline = { pass: "Passed:", fail: "Failed:", "no-verdict": "No verdict:" }[verdict];
  const rows = [
    ["Version", clip(identity.version, 40)],
    ["Model", identity.model],
    ["Containment", row.containment],
    ["Seed", `${row.seed}${row.replay ? " (a replay, so a pass does not count)" : ""}`],
    ["Spent", `${duration(row.seconds)}; cost ${describeCost(row)}`],
  ];
  return messageParagraphs(
    `${headline} ${agentName(identity.agent)} as ${row.role}, with ${counts.passed} of ${counts.cases} cases passed.\n${columns(rows)}`,
    say`This is a screening, on small JavaScript tasks.${verdict === "pass" ? bound : ""}`,
  );
}

/** A short exam that the host grades. The exit code is 0 for a pass, 1 for a failure and 2 for no verdict. */
export function screenAgent(options: ScreenOptions): Promise<Result<{ row: Row; lowerBound: number | null }>> {
  return respond<{ row: Row; lowerBound: number | null }>("agent screen", options, async () => {
    const { seed, signal, onProgress } = options;
    const role = requireRole(options);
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
    const found = await findSandbox();
    const sandbox = "problem" in found ? undefined : found;
    const rights = sandbox && "The agent runs in the sandbox, and writes only its own folder and its host's sign-in.";
    const refusal = await consentToScreen(options, rows, rights);
    if (refusal) return { ...refusal, exitCode: 2 };

    const row = await runExam({ agent, role, containment, sandbox, seed, signal, onProgress });

    return {
      data: { row, lowerBound: row.verdict === "pass" ? LOWER_BOUND : null },
      diagnostics: whyNoPass(row),
      before: summary(row),
    };
  });
}
