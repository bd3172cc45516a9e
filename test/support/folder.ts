import { type ChildProcess, execFileSync, type SpawnSyncReturns, spawn, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { toJson } from "../../src/core/result.ts";
import * as holdshort from "../../src/index.ts";
import { type Edit, replaced } from "./sample.ts";

export const BIN = resolve("dist/holdshort.cjs");
export const PLAN_PATH = "auto/q1/plan.md";

/** The content of each file, by its path. */
export type Files = Record<string, string | Uint8Array>;

type Library = typeof holdshort;
type Command = {
  [Name in keyof Library]: ReturnType<Library[Name]> extends Promise<holdshort.Result> ? Name : never;
}[keyof Library];
type OptionsOf<Name extends Command> = Parameters<Library[Name]>[0];

/** A new folder, which goes when the test file ends. */
export const tempFolder = (): string => mkdtempSync(join(process.env.TEST_ROOT as string, "t-"));

const idsOf =
  (severity: holdshort.Diagnostic["severity"]) =>
  (result: Pick<holdshort.Result, "diagnostics">): string[] =>
    result.diagnostics.filter((d) => d.severity === severity).map((d) => d.check);
export const errors = idsOf("error");
export const warnings = idsOf("warning");

/** Waits for something that must happen. The test's own time limit ends a wait that never does. */
export async function until(happened: () => unknown): Promise<void> {
  while (!happened()) await sleep(10);
}

/** A PATH with what Holdshort and the sample need, and no agent host, real or stand-in. */
export function pathWithoutHosts(...more: string[]): string {
  const bin = tempFolder();
  const names = ["git", "sh", "cat", "sleep", "mkfifo", ...more];
  execFileSync("sh", ["-c", 'for name; do ln -s "$(command -v $name)" "$0"; done', bin, ...names]);
  return bin;
}

/** Whether a process still runs. One that has ended but was not yet reaped does not. */
export function isRunning(pid: number | string): boolean {
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", `${pid}`], { encoding: "utf8" });
  return /^\s*[^Z\s]/.test(stdout);
}

/** A temporary folder, with what a user would do in it. */
export class Folder {
  /** Added to the environment of each process that is started from here. */
  env: Record<string, string> = {};
  /** What `run` and `json` give the command to read. */
  input = "";

  constructor(readonly path: string = tempFolder()) {}

  at(name: string): string {
    return join(this.path, name);
  }
  has(name: string): boolean {
    return existsSync(this.at(name));
  }
  read(name = PLAN_PATH): string {
    return readFileSync(this.at(name), "utf8");
  }
  write(files: Files): this {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.at(name)), { recursive: true });
      writeFileSync(this.at(name), content);
    }
    return this;
  }
  edit(...pairs: Edit[]): this {
    return this.write({ [PLAN_PATH]: replaced(this.read(), ...pairs) });
  }
  /** Every file's content, git's own included. */
  contents(skip = /^$/): Record<string, string> {
    const names = readdirSync(this.path, { recursive: true, encoding: "utf8" }).filter(
      (name) => !skip.test(name) && lstatSync(this.at(name)).isFile(),
    );
    return Object.fromEntries(names.map((name) => [name, readFileSync(this.at(name), "latin1")]));
  }
  copy(): Folder {
    const twin = new Folder();
    cpSync(this.path, twin.path, { recursive: true, verbatimSymlinks: true });
    return twin;
  }

  git(...args: string[]): string {
    return execFileSync("git", args, { cwd: this.path, encoding: "utf8", stdio: "pipe" }).trim();
  }
  init(...flags: string[]): this {
    // The sample hooks would be most of the files in each copy.
    this.git("init", "-q", "--template=", ...flags);
    return this;
  }
  commit(files: Files = {}): this {
    this.write(files).git("add", "-A");
    this.git("-c", "maintenance.auto=false", "commit", "-q", "--allow-empty", "-m", "Change");
    return this;
  }
  clone(...flags: string[]): Folder {
    const clone = new Folder();
    clone.git("clone", "-q", ...flags, `file://${this.path}`, ".");
    return clone;
  }

  /** Calls the library from here. */
  call<Name extends Command>(name: Name, options?: OptionsOf<Name>): ReturnType<Library[Name]> {
    return Reflect.apply(Reflect.get(holdshort, name), undefined, [{ cwd: this.path, ...options }]);
  }
  done(options?: holdshort.DoneOptions): ReturnType<Library["done"]> {
    return this.call("done", options);
  }
  async review(verdict = "- verdict:: accepted"): Promise<this> {
    const { digest } = (await this.call("role", { role: "design" })).data;
    return this.edit([/## Review\n[\s\S]*?(?=## Guidance)/, `## Review\n\n${verdict}\n- reviewed:: ${digest}\n\n`]);
  }
  /** Measures and reviews, whatever the measurement shows. */
  async finish(): Promise<this> {
    await this.call("baseline");
    return this.review();
  }

  /** Runs the built command from here. */
  run(...args: string[]): SpawnSyncReturns<string> {
    const env = { ...process.env, ...this.env };
    return spawnSync(process.execPath, [BIN, ...args], {
      cwd: this.path,
      env,
      input: this.input,
      encoding: "utf8",
      maxBuffer: 1e8,
    });
  }
  json(...args: string[]): ReturnType<typeof toJson> & { exitCode: number | null } {
    const { status, stdout } = this.run(...args, "--json");
    return { ...JSON.parse(stdout), exitCode: status };
  }
  /** Runs a line as a shell would. */
  shell(line: string): SpawnSyncReturns<string> {
    return spawnSync("/bin/sh", ["-c", line], {
      cwd: this.path,
      env: { ...process.env, ...this.env },
      encoding: "utf8",
    });
  }
  /** Starts the built command. It ends with an exit code, or with a signal. */
  start(...args: string[]): ChildProcess & { ended: Promise<number | string | null> } {
    const child = spawn(process.execPath, [BIN, ...args], {
      cwd: this.path,
      env: { ...process.env, ...this.env },
      stdio: "ignore",
    });
    return Object.assign(child, {
      ended: new Promise<number | string | null>((done) => child.once("exit", (code, signal) => done(code ?? signal))),
    });
  }
}
