import { execFileSync, spawn, spawnSync } from "node:child_process";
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
import * as holdshort from "../../src/index.ts";
import { replaced } from "./sample.ts";

export const BIN = resolve("dist/holdshort.cjs");
export const PLAN_PATH = "auto/q1/plan.md";

export const tempFolder = () => mkdtempSync(join(process.env.TEST_ROOT, "t-"));

const idsOf = (severity) => (result) => result.diagnostics.filter((d) => d.severity === severity).map((d) => d.check);
export const errors = idsOf("error");
export const warnings = idsOf("warning");

/** Waits for something that must happen. The test's own time limit ends a wait that never does. */
export async function until(happened) {
  while (!happened()) await sleep(10);
}

/** A PATH with what Holdshort and the sample need, and no agent host, real or stand-in. */
export function pathWithoutHosts(...more) {
  const bin = tempFolder();
  const names = ["git", "sh", "cat", "sleep", "mkfifo", ...more];
  execFileSync("sh", ["-c", 'for name; do ln -s "$(command -v $name)" "$0"; done', bin, ...names]);
  return bin;
}

/** Whether a process still runs. One that has ended but was not yet reaped does not. */
export function isRunning(pid) {
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", `${pid}`], { encoding: "utf8" });
  return /^\s*[^Z\s]/.test(stdout);
}

/** A temporary folder, with what a user would do in it. */
export class Folder {
  constructor(path = tempFolder()) {
    this.path = path;
    this.env = {};
  }

  at(name) {
    return join(this.path, name);
  }
  has(name) {
    return existsSync(this.at(name));
  }
  read(name = PLAN_PATH) {
    return readFileSync(this.at(name), "utf8");
  }
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.at(name)), { recursive: true });
      writeFileSync(this.at(name), content);
    }
    return this;
  }
  edit(...pairs) {
    return this.write({ [PLAN_PATH]: replaced(this.read(), ...pairs) });
  }
  /** Every file's content, git's own included. */
  contents(skip = /^$/) {
    const names = readdirSync(this.path, { recursive: true }).filter(
      (name) => !skip.test(name) && lstatSync(this.at(name)).isFile(),
    );
    return Object.fromEntries(names.map((name) => [name, readFileSync(this.at(name), "latin1")]));
  }
  copy() {
    const twin = new Folder();
    cpSync(this.path, twin.path, { recursive: true, verbatimSymlinks: true });
    return twin;
  }

  git(...args) {
    return execFileSync("git", args, { cwd: this.path, encoding: "utf8", stdio: "pipe" }).trim();
  }
  init(...flags) {
    // The sample hooks would be most of the files in each copy.
    this.git("init", "-q", "--template=", ...flags);
    return this;
  }
  commit(files = {}) {
    this.write(files).git("add", "-A");
    this.git("-c", "maintenance.auto=false", "commit", "-q", "--allow-empty", "-m", "Change");
    return this;
  }
  clone(...flags) {
    const clone = new Folder();
    clone.git("clone", "-q", ...flags, `file://${this.path}`, ".");
    return clone;
  }

  /** Calls the library from here. */
  call(name, options) {
    return Reflect.get(holdshort, name)({ cwd: this.path, ...options });
  }
  done(options) {
    return this.call("done", options);
  }
  async review(verdict = "- verdict:: accepted") {
    const { digest } = (await this.call("role", { role: "design" })).data;
    return this.edit([/## Review\n[\s\S]*?(?=## Guidance)/, `## Review\n\n${verdict}\n- reviewed:: ${digest}\n\n`]);
  }
  /** Measures and reviews, whatever the measurement shows. */
  async finish() {
    await this.call("baseline");
    return this.review();
  }

  /** Runs the built command from here. */
  run(...args) {
    const env = { ...process.env, ...this.env };
    return spawnSync(process.execPath, [BIN, ...args], {
      cwd: this.path,
      env,
      input: this.input ?? "",
      encoding: "utf8",
      maxBuffer: 1e8,
    });
  }
  json(...args) {
    const { status, stdout } = this.run(...args, "--json");
    return { ...JSON.parse(stdout), exitCode: status };
  }
  /** Runs a line as a shell would. */
  shell(line) {
    return spawnSync("/bin/sh", ["-c", line], {
      cwd: this.path,
      env: { ...process.env, ...this.env },
      encoding: "utf8",
    });
  }
  start(...args) {
    const child = spawn(process.execPath, [BIN, ...args], {
      cwd: this.path,
      env: { ...process.env, ...this.env },
      stdio: "ignore",
    });
    return Object.assign(child, {
      ended: new Promise((done) => child.once("exit", (code, signal) => done(code ?? signal))),
    });
  }
}
