// Gives each test file a home of its own, so that no test reads the user's git config or writes to their cache.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";

declare global {
  var givenEnvironment: NodeJS.ProcessEnv | undefined;
}

const root = realpathSync(mkdtempSync(join(tmpdir(), "holdshort-test-")));
afterAll(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));

mkdirSync(join(root, "bin"));
symlinkSync(resolve("dist/holdshort.cjs"), join(root, "bin/holdshort"));
// Stand-ins come first on PATH, so that a slip in a test can never reach a real agent.
for (const host of ["claude", "codex", "gemini", "opencode"]) {
  writeFileSync(join(root, "bin", host), `#!/bin/sh\necho "stand-in for ${host}" >&2\nexit 97\n`, { mode: 0o755 });
}
writeFileSync(
  join(root, ".gitconfig"),
  '[user]\nname = Owner\nemail = owner@example.com\n[init]\ndefaultBranch = main\n[protocol "file"]\nallow = always\n',
);

// A worker runs many files, and each starts from the environment that the worker was given.
globalThis.givenEnvironment ??= { ...process.env, HOME: homedir() };
const given = globalThis.givenEnvironment;
// Reading extra certificates can triple the start of each Node, and only npm needs them.
const LEFT_OUT = /^(GIT_|XDG_|HOLDSHORT_|npm_|NO_COLOR|FORCE_COLOR|NODE_EXTRA_CA_CERTS)/;
for (const name of Object.keys(process.env)) if (LEFT_OUT.test(name) || !(name in given)) delete process.env[name];
Object.assign(process.env, {
  ...(given.NODE_EXTRA_CA_CERTS && { TEST_REAL_CA_CERTS: given.NODE_EXTRA_CA_CERTS }),
  TEST_ROOT: root,
  TEST_REAL_HOME: given.HOME,
  TEST_REAL_PATH: given.PATH,
  HOME: root,
  PATH: `${join(root, "bin")}:${given.PATH}`,
  HOLDSHORT_WORK_DIR: join(root, "work"),
  GIT_AUTHOR_DATE: "2026-01-01T00:00:00Z",
  GIT_COMMITTER_DATE: "2026-01-01T00:00:00Z",
});
