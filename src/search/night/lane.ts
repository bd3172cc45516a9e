import type { TimeBudget } from "../../exec/back-off.js";
import type { Agent } from "../../plan/agent-name.js";
import type { BaselineRecord } from "../../plan/record.js";
import type { Settings } from "../../plan/settings.js";
import type { ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import type { SteadyScorer } from "../judge/recover.js";
import type { CheckoutWatch } from "../machine/checkout-watch.js";
import type { Room } from "../machine/disk-space.js";
import type { Journal } from "./journal.js";
import type { Purse } from "./spend-limit.js";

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
