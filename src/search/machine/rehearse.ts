import type { Answer } from "../../agents/call.js";
import { isSilent } from "../../agents/hearing.js";
import { hostCaution } from "../../agents/host-caution.js";
import { OutOfTime, SignedOut, waitingOutLimits } from "../../agents/limits.js";
import { readVote, skepticPrompt } from "../../agents/skeptics.js";
import { fault } from "../../core/fault.js";
import { clip, oneLine } from "../../core/wording.js";
import type { TimeBudget } from "../../exec/back-off.js";
import { systemClock } from "../../exec/time.js";
import { sumAt } from "../../formats/json.js";
import { type Agent, type Agents, agentName } from "../../plan/agent-name.js";
import type { ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { type ScoringWorkspace, withScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { fillTemplate } from "../../store/templates.js";
import { showDollars } from "../ledger/cost.js";
import type { Spend } from "../ledger/entries.js";
import { describeDropped } from "../ledger/paths.js";
import { cutOff, isInterruption, type Pay, spendOf } from "../night/spend-limit.js";
import { limitReached, work } from "../night/work.js";
import type { TryOut } from "../ports.js";
import { skepticFor, workerIn } from "./agents.js";
import { proveSandbox } from "./canary.js";
import { learnWrites, sortChanges } from "./changes.js";
import type { RunFiles } from "./run-files.js";

type Role = Spend["role"];
/** Makes a paid call, and waits out a limit where that is wanted. */
type Served = (call: (pay: Pay) => Promise<Answer>) => Promise<Answer>;

const refuse = (who: string, what: string, fix: string) =>
  fault("rehearsal", `In the rehearsal, the ${who} ${what}`, fix);

const failed = (who: string, agent: Agent, how: string) =>
  refuse(
    who,
    how,
    `${hostCaution(agent) ?? ""} See that it is installed and signed in, by running its command yourself.`.trim(),
  );

const lastWordsOf = ({ said }: Answer) =>
  said.trim() ? ` Its last words: ${clip(oneLine(said.trim().slice(-400)), 400)}` : "";

/** Attempt 0: finds out in a minute, and not in the morning, whether the agents can do their work here. */
export class Rehearsal {
  constructor(
    readonly scorerSetup: ScorerSetup,
    readonly files: RunFiles,
    readonly budget: TimeBudget,
  ) {}

  /** It gives the files that the first worker edited. */
  run({ worker, skeptic }: { worker: Agents; skeptic?: Agents }): Promise<string[]> {
    return withScoringWorkspace(this.scorerSetup, { ...this.#options, isWorkers: true }, async (scoring) => {
      await proveSandbox(scoring);
      const [edited = []] = await this.#each("worker", worker, (agent, who, served) =>
        this.#edit(scoring, agent, who, served),
      );
      if (skeptic)
        await this.#each("skeptic", skeptic, (agent, who, served) => this.#vote(scoring, agent, who, served));
      return edited;
    });
  }

  get #options() {
    return { ...this.budget, check: "rehearsal", baseOnly: true };
  }

  /** Tries each agent of a role. One that is at its limit is waited for only if no other could take its place. */
  async #each<T>(
    role: Role,
    agents: Agents,
    tryIt: (agent: Agent, who: string, served: Served) => Promise<T>,
  ): Promise<T[]> {
    const results: T[] = [];
    for (const agent of agents) {
      const who = agents.length > 1 ? `${role} ${agentName(agent)}` : role;
      const isLastHope = results.length === 0 && agent === agents.at(-1);
      const time = isLastHope ? this.budget : { ...this.budget, timeLeft: () => 0 };
      const pay = this.#payFor(role);
      try {
        results.push(await tryIt(agent, who, (call) => waitingOutLimits(time, () => call(pay))));
      } catch (thrown) {
        if (thrown instanceof SignedOut)
          throw refuse(
            who,
            `was signed out, or had no credit. It ${thrown.failure}`,
            "Run its command yourself, and sign in or add credit.",
          );
        if (!(thrown instanceof OutOfTime)) throw thrown;
        if (isLastHope) throw refuse(who, `was not served. It ${thrown.message}`, "Try again later.");
        this.budget.onProgress?.(`The ${who} could not be rehearsed just now. It ${thrown.message}`);
      }
    }
    return results;
  }

  /** Each call is noted at once, so that a rehearsal that fails still counts toward the cap. */
  #payFor(role: Role): Pay {
    const { files } = this;
    const { budget_usd } = this.scorerSetup.settings;
    const note = (spend: Spend | undefined) => {
      if (spend) files.unpaid = [...files.unpaid, spend];
    };
    return async (_, call) => {
      const spent = sumAt(files.unpaid, "costUsd") ?? 0;
      if (budget_usd && spent >= budget_usd)
        throw fault(
          "rehearsal",
          `Rehearsals have spent ${showDollars(spent)}, which is all of \`budget_usd\`.`,
          "Raise it, and sign again.",
        );
      const began = systemClock.now();
      const answer = await call(budget_usd && budget_usd - spent).catch((thrown) => {
        if (isInterruption(thrown)) note(cutOff(0, role, systemClock.now() - began));
        throw thrown;
      });
      note(spendOf(answer, 0, role));
      return answer;
    };
  }

  async #edit(scoring: ScoringWorkspace, agent: Agent, who: string, served: Served): Promise<string[]> {
    const { scorerSetup, budget } = this;
    const { settings, repository, editableFiles } = scorerSetup;
    budget.onProgress?.(`Rehearsing: the ${who} has to start and make an edit.`);
    let hasTried = false;
    const tryOut: TryOut = {
      scorersWrites: async () => () => false,
      async judge() {
        hasTried = true;
        return {
          status: "no-gain",
          reason: "This is the rehearsal, so nothing was scored. `try` works, and you can stop.",
        };
      },
    };
    const prompt = fillTemplate("agents/rehearsal.md", { file: editableFiles[0] ?? "" });
    const task = { n: 0, prompt, seconds: settings.attempt_minutes * 60, tryOut };
    const worker = workerIn(scoring, [agent]);
    const answer = await served((pay) => work(worker, agent, repository.commit, task, pay));
    if (answer.failure && !limitReached(answer)) throw failed(who, agent, answer.failure);

    const writes = () => withScoringWorkspace(scorerSetup, this.#options, learnWrites);
    const { paths, dropped, offence } = await sortChanges(scoring, writes);
    if (offence)
      throw refuse(
        who,
        `made a change that would discard an attempt. ${offence}`,
        "Keep it from doing that, or add the path to `editable`.",
      );
    if (paths.length === 0 && answer.failure) throw failed(who, agent, answer.failure);
    if (paths.length === 0)
      throw refuse(
        who,
        `ended without changing an editable file.${lastWordsOf(answer)}`,
        "See that it reads its prompt from stdin, and may run commands and write in its folder without asking.",
      );
    if (dropped.length > 0) budget.onProgress?.(describeDropped(dropped));
    if (hasTried) budget.onProgress?.(`The ${who} ran \`holdshort try\`.`);
    else if ("host" in agent)
      budget.onProgress?.(
        `Warning: the ${who} did not run \`holdshort try\`, so its slips may cost attempts.${lastWordsOf(answer)}`,
      );
    return paths;
  }

  /** Any verdict will do. As in a hearing, one skeptic's silence is not the end of it. */
  async #vote({ sandbox }: ScoringWorkspace, agent: Agent, who: string, served: Served): Promise<void> {
    const { scorerSetup, budget } = this;
    const { skeptics, attempt_minutes } = scorerSetup.settings;
    budget.onProgress?.(`Rehearsing: the ${who} has to start and give a verdict.`);
    const skeptic = skepticFor(scorerSetup, sandbox, [agent]);
    const prompt = skepticPrompt({ "the change, for a rehearsal": "It adds a comment, and changes nothing else." });
    for (let tries = 1; ; tries++) {
      const task = { n: 0, prompt, seconds: attempt_minutes * 60 };
      const seat = Math.min(tries, skeptics);
      const answer = await served((pay) =>
        pay(agent, (dollars) => skeptic.vote(agent, seat, { ...task, dollars }, budget.signal)),
      );
      if (!isSilent(readVote(answer)) || answer.capped) return;
      if (tries >= Math.max(2, skeptics))
        throw failed(who, agent, answer.failure ?? `gave no readable verdict.${lastWordsOf(answer)}`);
    }
  }
}
