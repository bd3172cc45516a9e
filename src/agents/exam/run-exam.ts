import { randomBytes } from "node:crypto";
import type { Caller } from "../../core/caller.js";
import { timestamp } from "../../core/timestamp.js";
import type { Sandbox } from "../../exec/find-sandbox.js";
import { sumAt } from "../../formats/json.js";
import type { Agent } from "../../plan/agent-name.js";
import { templatePath } from "../../store/templates.js";
import { mount, onlyThisWorkspace } from "../../workspace/own-mounts.js";
import { type Answer, callAgent } from "../call.js";
import { type Containment, evaluator } from "./contain.js";
import { type Case, EXAM_VERSION, type Role, TRIALS } from "./exam.js";
import { type Ask, examineeOf } from "./examinee.js";
import { DECLARED_ONLY, EXAMS, promptDigest, versionOf } from "./identity.js";
import { appendRow, type Row, type Spent } from "./scorecard.js";

export const CALL_MINUTES = 10;

/** The agent did not answer, so nothing is known of how well it would have. */
class Outage extends Error {}
class TooSlow extends Error {}

export const casesOf = (role: Role): number => TRIALS * EXAMS[role].casesPerTrial;

export interface ExamRequest extends Caller {
  agent: Agent;
  role: Role;
  containment: Containment;
  /** What the agent itself runs in. */
  sandbox: Sandbox | undefined;
  /** To replay an earlier exam. */
  seed?: string;
}

/** The total of what each call reported, unless one did not. */
const totalOf = (answers: readonly Answer[], key: "tokens" | "cost") =>
  answers.every((answer) => answer[key] !== undefined) ? (sumAt(answers, key) ?? null) : null;

export const spentOn = (answers: readonly Answer[]): Spent => ({
  seconds: Number((sumAt(answers, "seconds") ?? 0).toFixed(1)),
  tokens: totalOf(answers, "tokens"),
  costUsd: totalOf(answers, "cost"),
});

/** Puts an agent through a role's exam, and appends the result to the scorecard. */
export async function runExam({
  agent,
  role,
  containment,
  sandbox,
  signal,
  onProgress,
  seed: given,
}: ExamRequest): Promise<Row> {
  const exam = EXAMS[role];
  const seed = given ?? randomBytes(8).toString("hex");
  const cases: Case[] = [];
  for (let trial = 1; trial <= TRIALS; trial++)
    cases.push(...(await exam.trial(`${seed} ${trial}`, evaluator(containment, signal))));
  const version = await versionOf(agent);

  const answers: Answer[] = [];
  const ask: Ask = async (cwd, prompt, home = cwd) => {
    const mounts = [...onlyThisWorkspace(home), ...mount("writable", [cwd])];
    const answer = await callAgent(agent, {
      cwd,
      prompt,
      seconds: CALL_MINUTES * 60,
      signal,
      env: { HOLDSHORT_ROLE: role },
      policy: sandbox && { network: true, overlay: sandbox.overlay, needs: [templatePath("")], mounts },
    });
    answers.push(answer);
    // One that never answered at all is down, not slow.
    if (answer.timedOut && answers.length > 1) throw new TooSlow();
    if (answer.failure) throw new Outage(`The agent ${answer.failure}`);
    return answer;
  };
  const counts = { passed: 0, asked: 0, cases: cases.length };
  const grade = async (): Promise<Pick<Row, "verdict" | "reason">> => {
    for (const [index, question] of [exam.spike(`spike-${randomBytes(4).toString("hex")}`), ...cases].entries()) {
      const failure = await question
        .put(examineeOf(ask))
        .catch((thrown) => (thrown instanceof TooSlow ? "it ran out of time" : Promise.reject(thrown)));
      Object.assign(counts, { asked: index, passed: failure ? Math.max(0, index - 1) : index });
      onProgress?.(`${index === 0 ? "Spike" : `Case ${index} of ${cases.length}`}: ${failure ? "failed" : "passed"}.`);
      if (failure) return { verdict: "fail", reason: `On ${question.name}: ${failure}.` };
    }
    return { verdict: "pass", reason: "" };
  };
  const { verdict, reason } = await grade().catch((thrown) => {
    if (thrown instanceof Outage) return { verdict: "no-verdict" as const, reason: thrown.message };
    throw thrown;
  });

  const row: Row = {
    version: 1,
    time: timestamp(),
    role,
    identity: { agent, version, model: answers[0]?.model ?? DECLARED_ONLY, prompt: promptDigest(agent, role) },
    exam: EXAM_VERSION,
    seed,
    replay: given !== undefined,
    containment,
    verdict,
    counts,
    reason,
    ...spentOn(answers),
  };
  appendRow(row);
  return row;
}
