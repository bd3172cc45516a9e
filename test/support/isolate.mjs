// Gives each test file a home of its own, so that no test reads the user's git config or writes to their cache.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";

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

const realHome = homedir();
for (const name of Object.keys(process.env))
  if (/^(GIT_|XDG_|HOLDSHORT_|npm_|NO_COLOR|FORCE_COLOR)/.test(name)) delete process.env[name];
Object.assign(process.env, {
  TEST_ROOT: root,
  TEST_REAL_HOME: realHome,
  TEST_REAL_PATH: process.env.PATH,
  HOME: root,
  PATH: `${join(root, "bin")}:${process.env.PATH}`,
  HOLDSHORT_WORK_DIR: join(root, "work"),
  GIT_AUTHOR_DATE: "2026-01-01T00:00:00Z",
  GIT_COMMITTER_DATE: "2026-01-01T00:00:00Z",
});
