import { join } from "node:path";
import { type Files, Folder, tempFolder } from "./folder.ts";

/** A program whose score is simply written in it, and a scorer that takes a few milliseconds. */
export const FILES = {
  "src/report.sh": "QUERIES=120\nWRONG=0\n",
  "score.sh": 'set -eu\n. ./src/report.sh\necho "METRIC queries=$QUERIES"\necho "METRIC wrong_rows=$WRONG"\n',
};

/** Filled in up to step 5. */
export const PLAN = `---
format: 1
repo: .
base: HEAD
editable: src/
scorer: sh score.sh
sandbox: off
---

# Fewer queries

## Question

Why does the monthly report make so many database queries?

## Goal

A rewritten report gives the same rows with at most 40 queries.

## Null

Instrumentation: the count falls only because the report leaves rows out.

## Verifiables

- [ ] queries <= 40 — a third of today's
  - fails-if:: one query now reads every table whole
  - discriminates:: true
- [ ] [outcome-neutral] wrong_rows == 0 — the rows are the same
  - fails-if:: the sample month has no refunds

## Objective

- address:: queries
- direction:: min
- bar:: 40

## Baseline

## Review

## Guidance
`;

export type Edit = readonly [from: string | RegExp, to: string];

/** Replaces each pair's first text with its second, and fails if there is nothing to replace. */
export function replaced(text: string, ...pairs: Edit[]): string {
  return pairs.reduce((now, [from, to]) => {
    const next = typeof from === "string" ? now.replace(from, () => to) : now.replace(from, to);
    if (next === now) throw new Error(`Nothing to replace: ${from}`);
    return next;
  }, text);
}

/** The sample has the sandbox off, since tests count calls in files outside the project. */
export const setting = (line: string): Edit =>
  /^sandbox:/m.test(line) ? ["sandbox: off\n", `${line}\n`] : ["base: HEAD\n", `base: HEAD\n${line}\n`];
export const scoredBy = (command: string): Edit => ["scorer: sh score.sh", `scorer: ${JSON.stringify(command)}`];
export const barAt = (bar: number | string): Edit[] => [
  ["queries <= 40", `queries <= ${bar}`],
  ["bar:: 40", `bar:: ${bar}`],
];

/** A scorer that gives these scores in turn, round and round, and `emptied` when the program is empty. */
export function scorerGiving(scores: (number | string)[], emptied: number | string = "exit 1"): Files {
  const calls = join(tempFolder(), "calls");
  const script = `[ -s src/report.sh ] || { ${typeof emptied === "number" ? `echo METRIC queries=${emptied}; echo METRIC wrong_rows=0; exit` : emptied}; }
echo >> ${calls}
set -- ${scores.join(" ")}
shift $(( ($(wc -l < ${calls}) - 1) % $# ))
echo METRIC queries=$1
echo METRIC wrong_rows=0
`;
  return { "score.sh": script };
}

const models = new Map<string, unknown>();
/** Makes a thing once for each test file, whose folders go when it ends. */
function once<T>(key: unknown, make: () => T): T {
  const name = JSON.stringify([process.env.TEST_ROOT, key]);
  if (!models.has(name)) models.set(name, make());
  return models.get(name) as T;
}

const committed = (files?: Files) => new Folder().init().commit({ ...FILES, ...files });

export const repository = (files?: Files): Folder => (files ? committed(files) : once("repository", committed).copy());

export const draft = (edits: Edit[] = [], files?: Files): Folder =>
  repository(files).write({ "auto/q1/plan.md": replaced(PLAN, ...edits) });

/** A repository with a plan that passes. Without edits, it is a copy of one that was measured once with these files. */
export async function proven(edits?: Edit[], files?: Files): Promise<Folder> {
  if (edits?.length) return draft(edits, files).finish();
  return (await once({ files }, () => draft([], files).finish())).copy();
}
