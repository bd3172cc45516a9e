import { diagnose, error } from "../core/diagnostic.js";
import { Fault } from "../core/fault.js";
import { BackOff, type TimeBudget } from "../exec/back-off.js";
import type { Answer } from "./call.js";
import { secondsAskedFor } from "./refusal.js";

/** The time that was allowed ran out while a provider was being waited for. The message is the last failure. */
export class OutOfTime extends Error {}

/** No call can succeed until the owner signs in. */
export class SignedOut extends Fault {
  constructor(readonly failure: string) {
    const message = `The agent is signed out, or has no credit. It ${failure}`;
    super([diagnose("signed-out", error(message, "Mend that, then run this again."))]);
  }
}

/** Calls again until the answer is something other than a usage limit or an outage. */
export async function waitingOutLimits<Given extends Answer>(
  budget: TimeBudget,
  call: () => Promise<Given>,
): Promise<Given> {
  const backOff = new BackOff(budget);
  for (;;) {
    const answer = await call();
    const { failure = "" } = answer;
    if (answer.signedOut) throw new SignedOut(failure);
    if (!answer.limited) return answer;
    const waited = await backOff.wait(
      `${answer.isGone ? "the agent's program" : "the provider"}. The agent ${failure}`,
      secondsAskedFor(failure),
    );
    if (!waited || budget.timeLeft() <= 0) throw new OutOfTime(failure);
  }
}
