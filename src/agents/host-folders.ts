import { homedir } from "node:os";
import { join } from "node:path";
import type { HostAgent } from "../plan/agent-name.js";

const xdg = (kind: string, usual: string) =>
  join(process.env[`XDG_${kind}_HOME`] || join(homedir(), usual), "opencode");

/** Where each host keeps its settings, its instructions and its state. The first holds the settings. */
export const hostFolders = (): Record<HostAgent["host"], [string, ...string[]]> => ({
  claude: [process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude")],
  codex: [process.env.CODEX_HOME || join(homedir(), ".codex")],
  gemini: [join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini")],
  opencode: [
    xdg("CONFIG", ".config"),
    xdg("DATA", ".local/share"),
    xdg("STATE", ".local/state"),
    xdg("CACHE", ".cache"),
  ],
});

const INSTRUCTIONS = [
  "CLAUDE.md",
  "AGENTS.md",
  "GEMINI.md",
  "settings.json",
  "config.toml",
  "opencode.json",
  "opencode.jsonc",
];

/** The files that steer the owner's own sessions. Most do not exist. */
export const hostInstructions = (): string[] =>
  Object.values(hostFolders()).flatMap(([folder]) => INSTRUCTIONS.map((name) => join(folder, name)));
