import * as z from "zod/mini";
import { VOTE } from "../../agents/vote-shape.js";
import { OUTCOME_NAMES } from "../../scoring/probes/describe.js";
import type { LineShapes } from "../../store/ledger.js";
import { STATUSES } from "../verdict.js";
import type { Entry } from "./entries.js";

const [text, number, flag] = [z.string(), z.number(), z.boolean()];
const texts = z.array(text);
const readings = z.record(text, number);
const status = z.enum(Object.keys(STATUSES));

/** An object with the first members, and perhaps the second. Others are allowed, since a later release may add some. */
const having = (required: z.core.$ZodShape, optional: z.core.$ZodShape = {}) =>
  z.extend(z.partial(z.looseObject(optional)), required);
const line = (required: z.core.$ZodShape, optional = {}) => having(required, { ...optional, spent: number });

const audit = having({ ran: texts }, { tricks: texts, reason: text });
const step = { commit: text, name: text };
const made = {
  replays: having(step),
  commit: text,
  tree: text,
  worker: text,
  tried: text,
  dropped: texts,
  ignored: texts,
  large: texts,
  cutAt: text,
  checkoutChanged: texts,
};
const cost = { tokens: number, costUsd: number };
const found = {
  score: number,
  alone: number,
  readings,
  pairs: z.array(z.tuple([number, number, number])),
  same: having({ as: number, inputs: number }),
  heldOut: having({ runs: number }, { score: number, rival: number }),
};
const condition = having(
  { address: text, op: text, limit: number, failsIf: text },
  { relative: having({ factor: number, offset: number }) },
);
const difference = having({ input: having({ data: text }, { file: text }), reason: text });
const unreached = z.array(having({ path: text, lines: z.array(number) }));
const ruling = line({ n: number, by: text }, { why: text });

export const SEARCH_LINES: LineShapes<Entry> = {
  start: line(
    {
      identity: text,
      commit: text,
      refs: text,
      objective: having({ address: text, direction: z.enum(["min", "max"]), bar: number }),
      samples: z.array(number).check(z.minLength(1)),
      readings,
      watched: z.record(text, text),
    },
    {
      deviations: readings,
      heldOutSamples: z.array(number),
      carried: z.array(having(step, { tried: text, needs: text })),
    },
  ),
  terms: line(
    {
      goal: text,
      null: text,
      conditions: z.array(condition),
      rule: text,
      minGain: number,
      overrides: texts,
      agents: texts,
    },
    {
      subject: text,
      unit: text,
      units: z.record(text, text),
      commands: texts,
      test: text,
      compare: text,
      ceiling: text,
      sandbox: text,
      cautions: texts,
      limits: having({}, { bound: number, idle: number }),
      probes: z.array(having({ name: text, outcome: z.enum(Object.keys(OUTCOME_NAMES)), reason: text })),
      times: having({ run: number, night: number, attempt: number }),
      budgetUsd: number,
      budgetTokens: number,
    },
  ),
  begun: line({ n: number, parent: number }),
  spend: line({ n: number }, { ...cost, seconds: number }),
  unjudged: line({ n: number, parent: number, commit: text }, made),
  vote: line({ n: number, commit: text, seat: number, vote: VOTE }),
  attempt: line(
    { n: number, parent: number, status, reason: text },
    {
      ...made,
      ...cost,
      ...found,
      detail: text,
      flaked: text,
      difference,
      audit,
      votes: z.array(VOTE),
      scoredAs: having({ status, reason: text }),
    },
  ),
  unapplied: line({ ...step, reason: text }),
  audit: line({ n: number, audit }),
  final: line(
    { n: number, confirmed: flag, reachesBar: flag, reason: text },
    { ...found, unreached, moved: z.array(z.tuple([text, number, number])), interval: z.tuple([number, number]) },
  ),
  accept: ruling,
  reject: ruling,
  stop: line({ stop: text, reason: text }),
};
