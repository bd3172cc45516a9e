import type { Rota } from "../../agents/rota.js";
import type { BaselineRecord } from "../../plan/record.js";
import type { Settings } from "../../plan/settings.js";
import type { Patience } from "../judge/recover.js";
import type { Ports } from "../ports.js";
import type { Journal } from "./journal.js";
import type { SpendLimit } from "./spend-limit.js";
import type { Workers } from "./workers.js";

/** What all the attempts of one run share. Each function names the members that it needs. */
export interface Night {
  settings: Settings;
  record: Pick<BaselineRecord, "seconds">;
  ports: Ports;
  patience: Patience & { signal: AbortSignal };
  journal: Journal;
  spendLimit: SpendLimit;
  workers: Workers;
  rotas: Record<"worker" | "skeptic", Rota>;
  /** For each attempt whose agent is at work, a way to ask what it last said. */
  lastWords: Map<number, () => string>;
}
