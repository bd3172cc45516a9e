import type { TimeBudget } from "../exec/back-off.js";
import { systemClock } from "../exec/time.js";
import { type Agent, type Agents, agentName } from "../plan/agent-name.js";
import type { Answer } from "./call.js";
import { waitingOutLimits } from "./limits.js";
import { secondsAskedFor } from "./refusal.js";

const REST_SECONDS = 15 * 60;
/** A program that stays away for longer than these few minutes of waits is broken. */
const WAITS_FOR_PROGRAM = 4;

/** The agents of one role, for one night. Each call goes to the first that is being served. */
export class Rota {
  readonly #restsUntil = new Map<Agent, number>();
  #waitsForProgram = 0;

  constructor(readonly time: TimeBudget) {}

  /** Gets an answer that is no limit or outage, and the agent that gave it. */
  async ask(agents: Agents, call: (agent: Agent) => Promise<Answer>): Promise<Answer & { agent: Agent }> {
    return waitingOutLimits(this.time, async () => {
      const answer = await this.#firstServed(agents, call);
      this.#waitsForProgram = answer.isGone ? this.#waitsForProgram + 1 : 0;
      return answer.isGone && this.#waitsForProgram <= WAITS_FOR_PROGRAM ? { ...answer, limited: true } : answer;
    });
  }

  async #firstServed(agents: Agents, call: (agent: Agent) => Promise<Answer>): Promise<Answer & { agent: Agent }> {
    const { clock = systemClock, onProgress } = this.time;
    const rests = (agent: Agent) => Number((this.#restsUntil.get(agent) ?? 0) > clock.now());
    const refused: (Answer & { agent: Agent })[] = [];
    for (const agent of agents.toSorted((a, b) => rests(a) - rests(b))) {
      const last = refused.at(-1);
      if (last) onProgress?.(`Turning to ${agentName(agent)}, since ${agentName(last.agent)} ${last.failure}`);
      const answer = { ...(await call(agent)), agent };
      if (!answer.limited && !answer.signedOut && !answer.isGone) return answer;
      this.#restsUntil.set(agent, clock.now() + (secondsAskedFor(answer.failure ?? "") ?? REST_SECONDS));
      refused.push(answer);
    }
    // One that is only at its limit is worth waiting for, whatever became of the others.
    return refused.reduce((best, answer) => (!best.limited && answer.limited ? answer : best));
  }
}
