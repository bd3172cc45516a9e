import * as z from "zod";
import type { Tier } from "./public.js";

// The shape of an XROS spec, versions 1.0.0 and 1.1.0. Rules across fields are in rules.ts.

const text = z.string().refine((value) => value.trim() !== "", "must not be empty");
const note = z.string().optional();
const notes = z.union([z.string(), z.array(z.string())]).optional();
const texts = z.array(text);
const whole = (least: number, most: number) => z.int().min(least).max(most);
const provenance = z.enum(["user", "assistant-proposed", "assistant-assumed"]);
const date = z.iso.date("must be a real calendar date, as YYYY-MM-DD");

// biome-ignore lint/suspicious/noControlCharactersInRegex: a path may hold none
const UNSAFE_PATH = /^([/~]|[a-z]:)|(^|\/)\.\.?(\/|$)|\/\/|\/$|[\\\x00-\x1f\x7f-\x9f]/i;
export const isSafePath = (path: string): boolean => path !== "" && !UNSAFE_PATH.test(path);
const path = z
  .string()
  .refine(isSafePath, "must be a relative path to a file, with no `.` or `..` segment, backslash or control character");

const term = z.strictObject({
  term: text,
  definition: text,
  provenance: provenance.optional(),
  sources: texts.min(1).optional(),
  standing: z.enum(["canonical", "coinage", "contested"]).optional(),
});

const verifier = z.strictObject({
  kind: z.enum([
    "formal-proof",
    "test-suite",
    "type-check",
    "compile",
    "reproducible-experiment",
    "backtest",
    "manual",
    "none",
  ]),
  soundness: z.enum(["sound", "statistical", "none"]),
  tool: note,
  command: text.optional(),
  artifactToVerify: z.array(path).min(1).optional(),
  passCondition: z
    .strictObject({
      exitCodes: z.array(z.int()).min(1).optional(),
      stdoutContains: z.array(z.string().min(1)).optional(),
      stdoutAbsent: z.array(z.string().min(1)).optional(),
      timeoutMs: z.int().min(1).optional(),
    })
    .optional(),
  ceiling: text.optional(),
  asOf: date.optional(),
  revisitIf: notes,
  notes,
});

export const specSchema = z.strictObject({
  schemaVersion: z.enum(["1.0.0", "1.1.0"]),
  id: z.string().regex(/^[a-z0-9][a-z0-9-]{1,63}$/, "must be 2 to 64 of a-z, 0-9 and `-`, and not start with `-`"),
  title: text,
  domain: text,
  provenance: z.strictObject({ derivedFrom: notes, author: note, notes }).optional(),
  objective: z.strictObject({ claim: text, claimFormalization: note, ontology: z.array(term).min(1) }),
  success: z.strictObject({
    successCriterion: text,
    nonGoals: texts.min(2),
    existenceAssumption: z.enum(["assume-solution-exists", "open-question", "unknown"]),
    returnPolicy: z.enum(["complete-only", "strongest-partial-allowed"]),
  }),
  search: z.strictObject({
    approaches: z
      .array(z.strictObject({ name: text, family: text, lens: text, provenance, seedIdea: note }))
      .min(3)
      .max(32),
    requiredArtifacts: texts.min(1),
    independenceRounds: whole(1, 100).default(2),
    maxConcurrentAgents: whole(1, 64).default(8),
    crossPollinationRule: note,
    blockedRouteReopenRule: note,
    antiProgressRules: z.array(z.string()).optional(),
  }),
  verification: z.strictObject({
    adversarialChecklist: z.array(z.strictObject({ failureMode: text, check: text, provenance })).min(2),
    verificationVotes: whole(1, 9).default(3),
    verifier,
  }),
  stopping: z.strictObject({
    minRounds: whole(1, 100),
    maxRounds: whole(1, 100),
    budgetTokens: z.int().min(0).nullable().optional(),
    convergenceRule: z.strictObject({ consecutiveEmptyRounds: whole(1, 50).default(2) }).prefault({}),
    giveUpCondition: note,
  }),
  toolPolicy: z.strictObject({
    webSearch: z.enum(["background-only", "full", "none"]),
    forbiddenLookups: z.array(z.string()).optional(),
    allowedTools: z.array(z.string()).optional(),
  }),
  execution: z
    .strictObject({
      preview: z.boolean().default(true),
      isolation: z.enum(["none", "worktree"]).default("none"),
      agentModel: note,
      agentEffort: z.enum(["low", "medium", "high", "xhigh", "max"]).optional(),
      agentType: note,
    })
    .prefault({}),
  deferredVerification: z
    .strictObject({
      tripwires: z
        .array(z.strictObject({ observation: text, byWhen: date, whatWouldFalsify: text, owner: text, trigger: note }))
        .min(1)
        .max(32),
    })
    .optional(),
});

export type Spec = z.infer<typeof specSchema>;
export type Verifier = Spec["verification"]["verifier"];
export type Approach = Spec["search"]["approaches"][number];

export const tierOf = (spec: Spec): Tier =>
  (({ sound: "A", statistical: "B", none: "C" }) as const)[spec.verification.verifier.soundness];

export const TIERS: Record<Tier, string> = {
  A: "tier A: its oracle is declared sound, so a pass is a verified solution",
  B: "tier B: its oracle is statistical, so a pass is evidence, and never complete",
  C: "tier C: it has no oracle, so it cannot be searched",
};
