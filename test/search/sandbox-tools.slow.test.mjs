import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Folder } from "../support/folder.ts";
import { draft, FILES, setting } from "../support/sample.ts";
import { hasSandbox } from "./support.mjs";

const pathOf = (program) => spawnSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).stdout.trim();
const hasOverlay =
  spawnSync("bwrap", "--ro-bind / / --overlay-src /etc --tmp-overlay /etc true".split(" ")).status === 0;

/** A sandboxed plan whose scorer starts with `line`, and an owner who has a home folder of their own. */
function scorerThat(line, { fields = "", files = {}, home = {}, overlay = true, env = {} } = {}) {
  const project = draft([setting(`sandbox: on\n${fields}`.trim())], {
    ...files,
    "score.sh": `set -e\n${line}\n${FILES["score.sh"]}`,
  });
  project.home = new Folder().write({ ".cache/other/kept": "1", ...home });
  // Before 0.11, bubblewrap does not know the flag.
  const old = new Folder().write({
    bwrap: `#!/bin/sh\ncase "$*" in *--overlay-src*) exit 1;; esac\nexec ${pathOf("bwrap")} "$@"\n`,
  });
  old.shell("chmod +x bwrap");
  project.env = { HOME: project.home.path, ...(!overlay && { PATH: `${old.path}:${process.env.PATH}` }), ...env };
  return project;
}

/** The fix for each thing that `score` finds wrong. */
const fixes = (project) => project.json("score").diagnostics.map(({ fix }) => fix);

describe.skipIf(!hasSandbox).for([true, false])("with overlay: %s", (overlay) => {
  test("tools can read old caches, and make new ones that do not last", () => {
    const line = "cat ~/.cache/other/kept; mkdir ~/.cache/new; touch ~/.cache/mamba/lock ~/.cache/go-build/entry";
    const home = { ".cache/mamba/old": "", ".cache/go-build/old": "" };
    const project = scorerThat(line, { overlay, home });
    const before = project.home.contents();
    expect([fixes(project), fixes(project), project.home.contents()]).toEqual([[], [], before]);
  });

  test("a cache folder outside the home folder works too", () => {
    const cache = new Folder().write({ "go-build/old": "" });
    const line = "mkdir $XDG_CACHE_HOME/new; touch $XDG_CACHE_HOME/go-build/entry";
    const project = scorerThat(line, { overlay, env: { XDG_CACHE_HOME: cache.path } });
    expect([fixes(project), Object.keys(cache.contents())]).toEqual([[], ["go-build/old"]]);
  });

  test("the home folder may be a link", () => {
    const project = scorerThat("touch ~/kept/mark", { overlay, fields: "writable: ~/kept" });
    project.env.HOME = new Folder().at("home");
    symlinkSync(project.home.path, project.env.HOME);
    expect([fixes(project), project.home.has("kept/mark")]).toEqual([[], true]);
  });

  test("a link in the cache folder does not uncover hidden data", () => {
    const data = new Folder().write({ "secret/cases": "wolves", "open/cases": "sheep" });
    const line = "[ -e ~/.cache/data/open/cases ]; [ ! -e ~/.cache/data/secret/cases ]";
    const project = scorerThat(line, {
      overlay,
      fields: `holdout: sh score.sh held-out\nhidden: ${data.at("secret")}`,
    });
    symlinkSync(data.path, project.home.at(".cache/data"));
    expect(fixes(project)).toEqual([]);
  });

  test.skipIf(!pathOf("micromamba"))("micromamba runs an environment in the home folder", () => {
    const home = { "env/conda-meta/history": "", "env/bin/tool": "true" };
    const line = `micromamba run -p ~/env sh -c 'sh "$CONDA_PREFIX/bin/tool"'`;
    expect(fixes(scorerThat(line, { overlay, home }))).toEqual([]);
  });

  test.skipIf(!pathOf("go"))("Go builds from sources that are not new, with a cache that is there already", () => {
    const files = { "go.mod": "module m\n", "src/n.go": "package n\n\nconst N = 1\n" };
    const fields = "prepare: go build ./src";
    const line = "echo 'const M = 2' >> src/n.go; touch -t 202001010000 src/*; go build ./src";
    expect(fixes(scorerThat(line, { overlay, files, fields, env: { GOCACHE: "", GOFLAGS: "" } }))).toEqual([]);
  });

  test.skipIf(!pathOf("cargo"))("cargo builds with a dependency that `prepare` fetched", () => {
    const manifest = (name) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;
    const dependency = new Folder().init().commit({ "Cargo.toml": manifest("dep"), "src/lib.rs": "pub fn f() {}" });
    const files = {
      "Cargo.toml": `${manifest("m")}[dependencies]\ndep = { git = "file://${dependency.path}" }\n`,
      "src/main.rs": "fn main() { dep::f() }",
    };
    const env = { CARGO_HOME: "", RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(process.env.TEST_REAL_HOME, ".rustup") };
    expect(fixes(scorerThat("cargo run -q", { overlay, files, env, fields: "prepare: cargo fetch" }))).toEqual([]);
  });
});

describe.skipIf(!hasSandbox)("in the sandbox", () => {
  test("a refused write in the home folder names the `writable` line, which then mends it", () => {
    const [line, home] = ["touch ~/.cargo/git/lock", { ".cargo/git/old": "" }];
    expect(fixes(scorerThat(line, { overlay: false, home }))).toEqual([
      "In the sandbox, `~/.cargo/git` is read-only. Fill it in `prepare`, or add `writable: ~/.cargo/git`. Or set `sandbox: off`.",
    ]);
    expect(fixes(scorerThat(line, { overlay: false, home, fields: "writable: ~/.cargo/git" }))).toEqual([]);
  });

  test("a file in /tmp that the plan does not name is out of sight, and the fix names `watch`", () => {
    const folder = mkdtempSync("/tmp/holdshort-unnamed-");
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const line = `ls ${folder}`;
    expect(fixes(scorerThat(line))).toEqual([expect.stringContaining(`read \`${folder}\`, list that under \`watch\``)]);
    expect(fixes(scorerThat(line, { fields: `watch: ${folder}` }))).toEqual([]);
    expect(fixes(scorerThat(line, { fields: `prepare: ${line}` }))).toEqual([]);
    expect(fixes(scorerThat(`${line}/absent`, { fields: `watch: ${folder}` })).join()).not.toContain("sandbox");
  });

  test("the GPUs of the launcher's machine reach the scorer, with /dev/shm and /sys", () => {
    const gpus = ["nvidia0", "nvidiactl", "nvidia-uvm", "nvidia-caps/nvidia-cap1", "dri/renderD128", "kfd"];
    const standIns = [...gpus, "sda"].map((name) => `--dev-bind /dev/zero /dev/${name}`).join(" ");
    const opens = gpus.map((name) => `[ -c /dev/${name} ]; echo > /dev/${name}`).join("; ");
    const line = `${opens}; [ ! -e /dev/sda ]; echo > /dev/shm/x; ls /sys/devices > /dev/null`;
    expect(fixes(scorerThat(line, { fields: `launcher: bwrap --bind / / --dev /dev ${standIns}` }))).toEqual([]);
  });

  test("a missing GPU is put down to the sandbox, and a full one is not", () => {
    const fix = (error) => fixes(scorerThat(`echo 'RuntimeError: ${error}' >&2; exit 1`)).join();
    expect(fix("No CUDA GPUs are available")).toMatch(/nvidia-uvm.*`prepare`.*`sandbox: off`/);
    expect(fix("CUDA out of memory. GPU 0 has 8 GiB; the allocation failed")).not.toContain("sandbox");
  });

  test("a scorer that only its launcher holds is not told of the sandbox", () => {
    const project = scorerThat("echo 'Read-only file system' >&2; exit 1", { fields: "launcher: env" });
    expect(fixes(project).join()).toContain("`writable`");
    expect(fixes(project.edit(["sandbox: on", "sandbox: auto"])).join()).not.toContain("`writable`");
  });

  test.skipIf(!hasOverlay)("a disk that is mounted in the home folder stays in sight", () => {
    const disk = new Folder().write({ weights: "1" });
    const project = scorerThat("cat ~/disk/weights", { home: { "disk/.keep": "" } });
    const { status, stderr } = project.shell(`bwrap --dev-bind / / --bind ${disk.path} ~/disk holdshort score`);
    expect(status, stderr).toBe(0);
  });
});
