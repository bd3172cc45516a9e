import type { TimeBudget } from "../../exec/back-off.js";
import type { Agent } from "../../plan/agent-name.js";
import type { BaselineRecord } from "../../plan/record.js";
import type { Settings } from "../../plan/settings.js";
import type { ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import type { SteadyScorer } from "../judge/outage.js";
import type { Journal } from "../ledger/journal.js";
import type { CheckoutWatch } from "./checkout-watch.js";
import type { Purse } from "./purse.js";
import type { Room } from "./room.js";

/** What one line of attempts works with. */
export interface Lane extends TimeBudget {
  /** The worker's workspace. */
  scoring: ScoringWorkspace;
  scorer: SteadyScorer;
  settings: Settings;
  record: BaselineRecord;
  worker: Agent;
  skeptic?: Agent;
  checkout: CheckoutWatch;
  journal: Journal;
  purse: Purse;
  room: Room;
  /** Whether the budget can pay for another pair of runs. */
  canPay(): boolean;
  guidance(): string[];
  /** Throws if the data or an outside script has changed. */
  assertUntouched(): void;
  onPhase(phase: string): void;
}
