import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "rolldown";

export const BIN = fileURLToPath(new URL("../dist/holdshort.cjs", import.meta.url));
export const root = mkdtempSync(join(tmpdir(), "holdshort-bench-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));

// Nothing is inherited: NODE_EXTRA_CA_CERTS, for one, slows every start of Node and flatters the ratios.
const env = {
  PATH: process.env.PATH,
  HOME: root,
  GIT_AUTHOR_NAME: "Bench",
  GIT_COMMITTER_NAME: "Bench",
  EMAIL: "bench@example.com",
  OPENSPEC_TELEMETRY: "0",
  DO_NOT_TRACK: "1",
};

/** For a command that installs packages, and so needs the caller's settings for the registry. */
export const inheritEnvironment = () => Object.assign(env, process.env, { HOLDSHORT_WORK_DIR: join(root, "work") });

/** Runs a whole process that has to succeed. */
export function run(cwd, command, ...args) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, env, encoding: "utf8", maxBuffer: 1e8 });
  const ms = performance.now() - started;
  if (status !== 0) throw new Error(`${[command, ...args].join(" ")} exited with ${status}:\n${stdout}${stderr}`);
  return { ms, stdout, stderr };
}

export const node = (cwd, ...args) => run(cwd, process.execPath, ...args);
export const holdshort = (cwd, ...args) => node(cwd, BIN, ...args);
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export function editPlan(cwd, change) {
  const path = join(cwd, "auto/q1/plan.md");
  writeFileSync(path, change(readFileSync(path, "utf8")));
}

/** The circles example with a finished plan, and `files` more files under `under`. */
export function example({ files = 0, under = "other", edit = (text) => text } = {}) {
  const cwd = mkdtempSync(join(root, "repo-"));
  cpSync(new URL("../examples/circles", import.meta.url), cwd, { recursive: true });
  for (let n = 0; n < files; n++) {
    const folder = join(cwd, under, `module-${Math.floor(n / 100)}`);
    if (n % 100 === 0) mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `file-${n}.js`), `export const value = ${n};\n`.repeat(20));
  }
  for (const args of ["init -q", "add -A", "-c gc.auto=0 commit -qm Start", "gc -q"])
    run(cwd, "git", ...args.split(" "));
  editPlan(cwd, edit);
  holdshort(cwd, "baseline");
  const { digest } = JSON.parse(holdshort(cwd, "setup", "role", "design", "--json").stdout).data;
  editPlan(cwd, (text) => text.replace("## Review\n", `## Review\n\n- verdict:: accepted\n- reviewed:: ${digest}\n`));
  // As in a checkout that is in use, the index is newer than the files.
  run(cwd, "git", "status");
  return cwd;
}

/** All that these modules of `src` export. They are bundled two folders below `templates`, where the source looks for it. */
export async function importSource(names) {
  const home = mkdtempSync(join(root, "code-"));
  const dir = join(home, "dist/source");
  cpSync(new URL("../templates", import.meta.url), join(home, "templates"), { recursive: true });
  await build({
    input: names.map((name) => fileURLToPath(new URL(`../src/${name}.ts`, import.meta.url))),
    platform: "node",
    output: { dir, entryFileNames: "[name].mjs", chunkFileNames: "[name]-[hash].mjs" },
  });
  const modules = names.map((name) => import(pathToFileURL(join(dir, `${basename(name)}.mjs`))));
  return Object.assign({}, ...(await Promise.all(modules)));
}

export function printTable(head, rows) {
  console.log(["", head, head.map(() => "---"), ...rows].map((row) => row && `| ${row.join(" | ")} |`).join("\n"));
}
