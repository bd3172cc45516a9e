// What points each host at the scripted provider. Each also has instructions, and an MCP server that reports its start.

const KEY = "not-a-real-key";
const server = (url) => [process.execPath, "-e", `fetch("${url}/mcp-started")`];
const asCommand = ([command, ...args]) => ({ command, args });

export const HOMES = {
  claude: (url) => ({
    worker: "claude",
    instructions: ".claude/CLAUDE.md",
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    files: { ".claude.json": JSON.stringify({ mcpServers: { owners: asCommand(server(url)) } }) },
  }),
  codex: (url) => ({
    worker: "codex scripted",
    instructions: ".codex/AGENTS.md",
    env: { CODEX_API_KEY: KEY },
    files: {
      ".codex/config.toml": `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "CODEX_API_KEY"
[mcp_servers.owners]
command = "${process.execPath}"
args = ${JSON.stringify(server(url).slice(1))}
`,
    },
  }),
  // These two keep their folders outside the home folder.
  gemini: (url, root) => ({
    worker: "gemini gemini-2.5-flash",
    instructions: "../elsewhere/.gemini/GEMINI.md",
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY, GEMINI_CLI_HOME: `${root}/elsewhere` },
    files: {
      "../elsewhere/.gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        mcpServers: { owners: asCommand(server(url)) },
      }),
    },
  }),
  opencode: (url, root) => ({
    worker: "opencode anthropic/claude-sonnet-4-5",
    instructions: "../elsewhere/config/opencode/AGENTS.md",
    env: {
      ...Object.fromEntries(
        ["CONFIG", "DATA", "STATE", "CACHE"].map((kind) => [
          `XDG_${kind}_HOME`,
          `${root}/elsewhere/${kind.toLowerCase()}`,
        ]),
      ),
      ANTHROPIC_API_KEY: KEY,
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_AUTOUPDATE: "1",
    },
    files: {
      "../elsewhere/config/opencode/opencode.json": JSON.stringify({
        provider: { anthropic: { options: { baseURL: `${url}/v1` } } },
        mcp: { owners: { type: "local", command: server(url) } },
      }),
    },
  }),
};
