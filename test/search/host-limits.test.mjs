import { afterEach, expect, test, vi } from "vitest";
import { commandLine } from "../../src/agents/command-line.ts";
import { describeCandidates } from "../../src/search/machine/select-agents.ts";
import { Folder } from "../support/folder.ts";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const DENY = '[[rule]]\ntoolName = "run_shell_command"\ndecision = "deny"\npriority = 100\n';

/** The policies that Gemini is given after ours, when its home holds these files. */
function policiesWith(files, web = false) {
  const home = new Folder();
  home.write(files);
  vi.stubEnv("GEMINI_CLI_HOME", home.path);
  vi.stubEnv("GEMINI_CLI_SYSTEM_SETTINGS_PATH", home.at("system/settings.json"));
  vi.stubEnv("TEAM", "/team");
  return commandLine({ host: "gemini" }, web).replaceAll(home.path, "HOME").split(" --policy ").slice(2);
}

test.for([
  ["nothing", {}, []],
  ["a policy folder", { ".gemini/policies/mine.toml": DENY }, ["HOME/.gemini/policies"]],
  [
    "paths in settings, which replace the folder",
    {
      ".gemini/policies/mine.toml": DENY,
      ".gemini/settings.json": '{ // ours\n "url": "http://x", /* two */ "policyPaths": ["$TEAM/a.toml", "/b"] }',
      "system/settings.json": '{ "policyPaths": ["/b", "/c"] }',
    },
    ["/team/a.toml", "/b", "/c"],
  ],
  ["broken settings", { ".gemini/policies/mine.toml": DENY, ".gemini/settings.json": "{" }, ["HOME/.gemini/policies"]],
])("Gemini keeps the user's policies: %s", ([, files, expected]) => {
  expect(policiesWith(files)).toEqual(expected);
});

test("with its web tools on, Gemini is left to find its own policies", () => {
  policiesWith({ ".gemini/policies/mine.toml": DENY });
  expect(commandLine({ host: "gemini" }, { web: true })).not.toContain("--policy");
});

test.for([
  ["claude", 0, "", /You are root.*another user/],
  ["claude", 1000, "", /WebSearch$/],
  ["claude", 0, "1", /WebSearch$/],
  ["opencode", 0, "", /--log-level ERROR$/],
  ["codex", 1000, "", /its own sandbox.*no network/],
])("the preview of %s, for user %i with IS_SANDBOX=%j", ([host, uid, declared, expected]) => {
  vi.spyOn(process, "getuid").mockReturnValue(uid);
  vi.stubEnv("IS_SANDBOX", declared);
  vi.stubEnv("CLAUDE_CODE_BUBBLEWRAP", "");
  const shown = describeCandidates({ role: "skeptic", named: [{ host }] }, {});
  expect(shown).toMatch(expected);
  expect(shown).not.toContain("IS_SANDBOX");
});
