import type { Condition } from "../../../src/plan/verifiables.ts";
import type { Attempt, Entry, Start, Terms } from "../../../src/search/ledger/entries.ts";
import { type History, requireStarted } from "../../../src/search/ledger/history.ts";

// Ledgers of the sample plan: 120 queries today, at most 40 wanted, and no wrong row.

export const condition = (
  address: string,
  op: Condition["op"],
  limit: number,
  more?: Partial<Condition>,
): Condition => ({
  ...{ address, op, limit, control: false, discriminates: false, failsIf: "the sample month has no refunds", line: 1 },
  ...more,
});

export const BAR = condition("queries", "<=", 40, { discriminates: true });
const CONTROL = condition("wrong_rows", "==", 0, { control: true });

export interface Opening {
  start?: Partial<Start>;
  terms?: Partial<Terms>;
}

export const termsLine = (more?: Partial<Terms>): Terms => ({
  type: "terms",
  goal: "A rewritten report gives the same rows with at most 40 queries.",
  null: "The count falls only because the report leaves rows out.",
  ...{ conditions: [BAR, CONTROL], rule: "all", minGain: 0, overrides: [], agents: [] },
  ...more,
});

export const startLine = (more?: Partial<Start>): Start => ({
  ...{ type: "start", identity: "v2:0", commit: "base", refs: "refs/holdshort/q1/0", watched: {} },
  objective: { address: "queries", direction: "min", bar: 40 },
  samples: [120, 120, 120],
  readings: { queries: 120, wrong_rows: 0 },
  ...more,
});

/** An attempt that scored this against the base, unless `more` says otherwise. */
export const attempt = (n: number, score: number, more?: Partial<Attempt>): Attempt => ({
  ...{
    type: "attempt",
    n,
    parent: 0,
    commit: `c${n}`,
    status: score < 120 ? "improved" : "no-gain",
    reason: "So it is.",
  },
  ...{ score, readings: { queries: score, wrong_rows: 0 } },
  ...more,
});

export const historyAfter = (lines: readonly Entry[] = [], { start, terms }: Opening = {}): History =>
  requireStarted([startLine(start), termsLine(terms), ...lines]);
