import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { dig } from "../formats/json.js";
import { isDirectory } from "../store/files.js";

const STRING_OR_COMMENT = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g;
const VARIABLE = /\$(\w+)|\$\{(\w+)(?::-([^}]*))?\}/g;

/** Gemini fills variables in its settings, but not in its arguments. */
const filled = (path: string) =>
  path.replace(VARIABLE, (whole, bare, braced, fallback) => process.env[bare ?? braced] || (fallback ?? whole));

function policyPathsIn(settingsFile: string): string[] {
  try {
    const paths = dig(JSON.parse(readFileSync(settingsFile, "utf8").replace(STRING_OR_COMMENT, "$1")), "policyPaths");
    return Array.isArray(paths) ? paths.map(filled) : [];
  } catch {
    // Most of these files are absent, and Gemini itself reports one that is broken.
    return [];
  }
}

/** The user's policies, which Gemini loads by itself until it is given a `--policy`. */
export function usersGeminiPolicies(): string[] {
  const { GEMINI_CLI_HOME, GEMINI_CLI_SYSTEM_SETTINGS_PATH, GEMINI_CLI_SYSTEM_DEFAULTS_PATH } = process.env;
  const own = join(GEMINI_CLI_HOME || homedir(), ".gemini");
  const shared = process.platform === "darwin" ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli";
  const system = GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(shared, "settings.json");
  const defaults = GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(dirname(system), "system-defaults.json");
  const listed = [defaults, join(own, "settings.json"), system].flatMap(policyPathsIn);
  // As in Gemini, paths in the settings take the place of the folder.
  return listed.length > 0 ? [...new Set(listed)] : [join(own, "policies")].filter(isDirectory);
}
