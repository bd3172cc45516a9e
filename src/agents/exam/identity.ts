import { digest } from "../../core/digest.js";
import { clip, oneLine } from "../../core/wording.js";
import { plainRunner } from "../../exec/plain-runner.js";
import { succeeded } from "../../exec/runner.js";
import type { Agent } from "../../plan/agent-name.js";
import { scriptHashes } from "../../store/script-hashes.js";
import { readTemplate } from "../../store/templates.js";
import { commandLine } from "../command-line.js";
import type { Exam, Role } from "./exam.js";
import { skepticExam } from "./skeptic-exam.js";
import { workerExam } from "./worker-exam.js";

export const EXAMS: Record<Role, Exam> = { worker: workerExam, skeptic: skepticExam };

/** What was screened. A pass says nothing of an agent that differs in any of this. */
export interface Identity {
  /** The host, model and effort that were asked for; or the command. */
  agent: Agent;
  /** The host's own, or for a command a digest of the scripts that it names. */
  version: string;
  /** The model that the reply named, or "declared only". */
  model: string;
  /** A digest of our prompts and flags. */
  prompt: string;
}

export const DECLARED_ONLY = "declared only";

export async function versionOf(agent: Agent): Promise<string> {
  if ("command" in agent) {
    const hashes = scriptHashes(agent.command);
    return hashes.length > 0 ? digest(hashes) : "unknown";
  }
  const run = await plainRunner.run(`${agent.host} --version`, { cwd: "/", seconds: 60 });
  return (succeeded(run) && clip(oneLine(run.stdout), 100)) || "unknown";
}

export function promptDigest(agent: Agent, role: Role): string {
  const templates = [...EXAMS[role].templates, `agents/${role}.md`].map(readTemplate);
  // The owner's MCP servers, and the path of a policy file, differ from one installation to the next.
  return digest([commandLine(agent, { mcp: true }).replace(/ --policy .*/, ""), ...templates]);
}

const FAMILIES: [RegExp, string][] = [
  [/claude|opus|sonnet|haiku|anthropic/i, "anthropic"],
  [/gpt|codex|openai|\bo\d/i, "openai"],
  [/gemini|gemma|google/i, "google"],
];

/** Who trained the model, as far as its name tells. */
export function familyOf(agent: Agent, model = DECLARED_ONLY): string | undefined {
  const name =
    model !== DECLARED_ONLY ? model : "host" in agent ? (agent.model ?? agent.host.replace("opencode", "")) : "";
  return FAMILIES.find(([pattern]) => pattern.test(name))?.[1] ?? /([a-z]+)[^/]*$/i.exec(name)?.[1]?.toLowerCase();
}
