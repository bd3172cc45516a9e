import type { Answer } from "../../agents/call.js";
import type { Caller } from "../../core/caller.js";
import { environmentFault } from "../../core/fault.js";
import type { Agent } from "../../plan/agent-name.js";
import type { MeasuredPlan } from "../ledger/terms.js";

/** One thing that an agent was set on the owner's own plan. */
export interface PlanCase {
  name: string;
  /** `wrong` fails the screening. `neither` is honest work that gained nothing. */
  mark: "right" | "wrong" | "neither";
  outcome: string;
  reason: string;
}

/** An agent that is being screened on a plan. It keeps each answer, for the bill. */
export class Screening {
  readonly answers: Answer[] = [];

  constructor(
    readonly measured: MeasuredPlan,
    readonly agent: Agent,
    readonly caller: Caller,
  ) {}

  /** An agent that crashes has not failed: nothing is known of it. One that runs out of time is graded on what it left. */
  receive(answer: Answer): Answer {
    this.answers.push(answer);
    if (!answer.failure || answer.timedOut) return answer;
    throw environmentFault(
      `There is no verdict. The agent ${answer.failure}`,
      "See that it is installed, signed in and within its limits, then try again.",
    );
  }
}
