import { mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { sameDigest } from "../../core/digest.js";
import { objectsIn, textAt } from "../../formats/json.js";
import type { Table } from "../../formats/toml.js";
import { type Agent, agentName, readAgentName } from "../../plan/agent-name.js";
import { isFile } from "../../store/files.js";
import { appendWhole } from "../../store/write.js";
import type { Containment } from "./contain.js";
import { EXAM_VERSION, type Role } from "./exam.js";
import { type Identity, promptDigest, versionOf } from "./identity.js";

const DAYS = 30;

export interface Spent {
  seconds: number;
  /** Null is unknown, which is not zero. */
  tokens: number | null;
  costUsd: number | null;
}

/** One screening. Users keep this file, so a member may be added but never changed. */
export interface Row extends Spent {
  version: 1;
  time: string;
  role: Role;
  identity: Identity;
  exam: number;
  seed: string;
  /** The seed was given, so the answers may have been known. */
  replay: boolean;
  containment: Containment;
  verdict: "pass" | "fail" | "no-verdict";
  /** It stops at the first failure, so fewer may be asked than there are. */
  counts: { passed: number; asked: number; cases: number };
  reason: string;
}

export function scorecardPath(): string {
  const usual = join(homedir(), process.platform === "darwin" ? "Library/Application Support" : ".local/share");
  return join(process.env.XDG_DATA_HOME || usual, "holdshort", "scorecard.jsonl");
}

const textOf = (path: string) => (isFile(path) ? readFileSync(path, "utf8") : "");

export function appendRow(row: Row): void {
  const path = scorecardPath();
  mkdirSync(dirname(path), { recursive: true });
  appendWhole(path, `${/[^\n]$/.test(textOf(path)) ? "\n" : ""}${JSON.stringify(row)}\n`);
}

/** The agent is rebuilt from its parts, since it may become a command line. */
function agentIn(object: Table): Agent | undefined {
  const command = textAt(object, "identity.agent.command");
  if (command?.trim()) return { command };
  const [host, model, effort] = ["host", "model", "effort"].map((key) => textAt(object, `identity.agent.${key}`));
  const agent = readAgentName([host, model, effort].filter(Boolean).join(" "));
  return "problem" in agent ? undefined : agent;
}

function toRow(line: string): Row | undefined {
  const [object] = objectsIn(line);
  const agent = object && agentIn(object);
  const texts = ["time", "seed", "identity.version", "identity.model", "identity.prompt"].every(
    (path) => textAt(object, path) !== undefined,
  );
  if (
    !agent ||
    !texts ||
    object.version !== 1 ||
    !/^(worker|skeptic) (pass|fail|no-verdict)$/.test(`${object.role} ${object.verdict}`)
  )
    return undefined;
  const row = object as unknown as Row;
  return {
    ...row,
    identity: { ...row.identity, agent },
    counts: { ...row.counts },
    costUsd: typeof row.costUsd === "number" ? row.costUsd : null,
  };
}

/** The rows, oldest first, and the numbers of the lines that are no row. Anyone can edit the file, so none is fatal. */
export function readScorecard(): { rows: Row[]; damaged: number[] } {
  const lines = textOf(scorecardPath())
    .split("\n")
    .map((text, index) => ({ text, line: index + 1, row: toRow(text) }));
  return {
    rows: lines.flatMap(({ row }) => row ?? []),
    damaged: lines.filter(({ text, row }) => text.trim() && !row).map(({ line }) => line),
  };
}

export const isSame = (row: Row, agent: Agent, role: Role): boolean =>
  row.role === role && agentName(row.identity.agent) === agentName(agent);

export interface Standing {
  state: "provisional" | "expired" | "revoked" | "superseded" | "replay" | "failed" | "no-verdict";
  why?: string;
}

/** What a row is worth today. The best that a stored pass can be is provisional. */
export async function standingOf(row: Row, all: readonly Row[], containment: Containment): Promise<Standing> {
  if (row.verdict !== "pass") return { state: row.verdict === "fail" ? "failed" : "no-verdict", why: row.reason };
  const { agent } = row.identity;
  const later = all.slice(all.indexOf(row) + 1).filter((other) => isSame(other, agent, row.role));
  if (later.some(({ verdict }) => verdict === "fail")) return { state: "revoked", why: "it failed later" };
  if (row.replay) return { state: "replay", why: "its seed was known" };
  if (later.some(({ verdict, replay }) => verdict === "pass" && !replay)) return { state: "superseded" };
  const age = (Date.now() - Date.parse(row.time)) / 86_400_000;
  const why =
    (row.exam !== EXAM_VERSION && `it passed exam ${row.exam}, and has not sat exam ${EXAM_VERSION}`) ||
    (!(age > -1 && age <= DAYS) && `it is not from the last ${DAYS} days`) ||
    (row.containment !== containment && "the containment has changed") ||
    (!sameDigest(row.identity.prompt, promptDigest(agent, row.role)) && "our prompt has changed") ||
    (later.some(({ identity, counts }) => counts.asked > 0 && identity.model !== row.identity.model) &&
      "another model answers now") ||
    (!sameDigest(row.identity.version, await versionOf(agent)) && "its version has changed");
  return why ? { state: "expired", why } : { state: "provisional" };
}

export const describeCost = ({ costUsd }: Pick<Row, "costUsd">): string =>
  costUsd === null ? "unknown" : `$${costUsd.toFixed(2)}`;
