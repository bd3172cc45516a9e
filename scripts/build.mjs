// Bundles the command and the library into dist/. Unbundled, loading the dependencies would take most of a call.
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const manifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** The built-in brief, parsed by the product's own parser. */
async function compileBrief() {
  const { output } = await build({ input: "src/brief/brief.ts", platform: "node", write: false });
  const { parseBrief } = await import(`data:text/javascript;base64,${Buffer.from(output[0].code).toString("base64")}`);
  return JSON.stringify(parseBrief(readFileSync("templates/setup/instructions.md", "utf8")));
}

const define = { VERSION: JSON.stringify(manifest(".").version), WIZARD_BRIEF: JSON.stringify(await compileBrief()) };
const shared = {
  platform: "node",
  // The same parser as ES modules, which bundle flat; its build for Node is seventy modules to start one by one.
  resolve: { alias: { yaml: resolve("node_modules/yaml/browser/index.js") } },
  transform: { target: "node20.19", define },
};

rmSync("dist", { recursive: true, force: true });
const bundles = await Promise.all([
  build({ ...shared, input: "src/cli/launch.ts", output: { file: "dist/holdshort.cjs", format: "cjs" } }),
  // CommonJS, because starting Node's ES module loader alone costs a third of a bare start.
  build({
    ...shared,
    input: "src/cli/main.ts",
    output: {
      dir: "dist/cli",
      format: "cjs",
      entryFileNames: "[name].cjs",
      chunkFileNames: "[name]-[hash].cjs",
      // One character beyond ASCII doubles the source in memory, and slows its reading. Tagged templates keep theirs.
      minify: { compress: true, mangle: true, codegen: { asciiOnly: true } },
      dynamicImportInCjs: false,
      // Each file costs a millisecond to load, so all that `step` and `done` need is one. `--help` needs none of it.
      codeSplitting: {
        groups: [
          { name: "start", test: /commander|src\/cli\/program\.ts/, priority: 1 },
          { name: "wizard", test: /src\/(cli\/action|commands\/setup\/(begin|step|done))\.ts/ },
        ],
      },
    },
  }),
  // It compiles a project's TypeScript in the process that calls a named function.
  build({ ...shared, input: "sucrase", output: { file: "dist/sucrase.cjs", format: "cjs", minify: true } }),
  build({
    ...shared,
    input: "src/index.ts",
    checks: { ineffectiveDynamicImport: false },
    output: { dir: "dist/library", format: "esm" },
  }),
]);
chmodSync("dist/holdshort.cjs", 0o755);
// Every bundle lies two folders down, as the source that finds `templates/` does.
writeFileSync("dist/index.js", 'export * from "./library/index.js";\n');

// Real calls compile what most calls need, each adding to the last. Their verdicts do not matter.
for (const [command, folder] of [
  ["step", "test/frozen/plan-1"],
  ["done", "test/frozen/plan-1"],
  ["done", "examples/circles"],
]) {
  const call = [resolve("dist/holdshort.cjs"), "setup", command];
  spawnSync(process.execPath, ["--require", resolve("scripts/save-bytecode.cjs"), ...call], { cwd: folder });
}

execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "scripts/tsconfig.types.json"], {
  stdio: "inherit",
});

// What is bundled has to travel with its licence.
const modules = bundles.flatMap(({ output }) => output.flatMap((chunk) => chunk.moduleIds ?? []));
const packages = new Set(modules.flatMap((id) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? []));
const notices = [...packages].sort().map((folder) => {
  const { name, version, license } = manifest(folder);
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8").trim() : ""}\n`;
});
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", notices.join(`\n${"-".repeat(80)}\n\n`));
