import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "smol-toml";
import { quietly } from "../core/fault.js";
import { dig } from "../formats/json.js";
import { isTable } from "../formats/toml.js";
import { ancestors, isDirectory } from "../store/files.js";
import { hostFolders } from "./host-folders.js";

const STRING_OR_COMMENT = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g;
const STRING_OR_LAST_COMMA = /("(?:[^"\\]|\\.)*")|,(?=\s*[}\]])/g;
const VARIABLE = /\$(\w+)|\$\{(\w+)(?::-([^}]*))?\}/g;

/** A member of a host's settings. Most of these files are absent, and the host itself reports one that is broken. */
function settingIn(file: string, key: string): unknown {
  const read = (text: string) =>
    file.endsWith(".toml")
      ? parse(text)
      : JSON.parse(text.replace(STRING_OR_COMMENT, "$1").replace(STRING_OR_LAST_COMMA, "$1"));
  return dig(
    quietly(() => read(readFileSync(file, "utf8"))),
    key,
  );
}

const keysIn = (files: readonly string[], key: string) => [
  ...new Set(files.map((file) => settingIn(file, key)).flatMap((table) => (isTable(table) ? Object.keys(table) : []))),
];

/** These two hosts can turn off an MCP server only by its name. */
export const codexServers = (): string[] => keysIn([join(hostFolders().codex[0], "config.toml")], "mcp_servers");

export function opencodeServers(cwd: string | undefined): string[] {
  const { OPENCODE_CONFIG, OPENCODE_CONFIG_DIR } = process.env;
  const near = (cwd ? ancestors(cwd) : []).flatMap((folder) => [folder, join(folder, ".opencode")]);
  const folders = [hostFolders().opencode[0], OPENCODE_CONFIG_DIR ?? [], near].flat();
  const files = folders.flatMap((folder) =>
    ["config.json", "opencode.json", "opencode.jsonc"].map((name) => join(folder, name)),
  );
  return keysIn([files, OPENCODE_CONFIG ?? []].flat(), "mcp");
}

/** Gemini fills variables in its settings, but not in its arguments. */
const filled = (path: string) =>
  path.replace(VARIABLE, (whole, bare, braced, fallback) => process.env[bare ?? braced] || (fallback ?? whole));

/** The user's policies, which Gemini loads by itself until it is given a `--policy`. */
export function usersGeminiPolicies(): string[] {
  const { GEMINI_CLI_SYSTEM_SETTINGS_PATH, GEMINI_CLI_SYSTEM_DEFAULTS_PATH } = process.env;
  const [own] = hostFolders().gemini;
  const shared = process.platform === "darwin" ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli";
  const system = GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(shared, "settings.json");
  const defaults = GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(dirname(system), "system-defaults.json");
  const listed = [defaults, join(own, "settings.json"), system]
    .map((file) => settingIn(file, "policyPaths"))
    .flatMap((paths) => (Array.isArray(paths) ? paths.map(String).map(filled) : []));
  // As in Gemini, paths in the settings take the place of the folder.
  return listed.length > 0 ? [...new Set(listed)] : [join(own, "policies")].filter(isDirectory);
}
