// Fetches each library at a pinned version, so that none of their code is kept here.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const scratch = mkdtempSync(join(tmpdir(), "slips-fetch-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
const newFolder = () => mkdtempSync(join(scratch, "download-"));
const unpack = (archive, folder) => run(folder, "tar", "xf", archive, "--strip-components=1", "--no-same-owner");

let aptOptions;

/** Options that give apt a state of its own, with Debian 12 from the mirror that the machine uses. */
function privateApt() {
  if (aptOptions) return aptOptions;
  const format = "$(REPO_URI) $(RELEASE) $(COMPONENT)";
  const source = run(scratch, "apt-get", "indextargets", "--no-release-info", "--format", format)
    .split("\n")
    .find((line) => line.endsWith(" bookworm main"));
  if (!source) throw new Error("apt has no source for Debian 12 (bookworm main)");
  for (const folder of ["lists/partial", "cache", "parts"]) mkdirSync(join(scratch, folder), { recursive: true });
  writeFileSync(join(scratch, "sources.list"), `deb ${source}\ndeb-src ${source}\n`);
  const options = Object.entries({
    "Etc::SourceList": "sources.list",
    "Etc::SourceParts": "parts",
    "State::Lists": "lists",
    Cache: "cache",
  }).flatMap(([key, path]) => ["-o", `Dir::${key}=${join(scratch, path)}`]);
  run(scratch, "apt-get", ...options, "update");
  aptOptions = options;
  return options;
}

/** An npm package. `testTools` replaces its devDependencies, which hold linters that its tests do not need. */
export function fromNpm(folder, spec, testTools) {
  const download = newFolder();
  run(download, "npm", "pack", spec);
  unpack(join(download, readdirSync(download)[0]), folder);
  const path = join(folder, "package.json");
  const manifest = { ...JSON.parse(readFileSync(path, "utf8")), scripts: {}, devDependencies: testTools };
  writeFileSync(path, `${JSON.stringify(manifest, null, 2)}\n`);
}

/** The modules of a Debian Python package, given as name=version. */
export function fromDebianPython(folder, spec) {
  const download = newFolder();
  run(download, "apt-get", ...privateApt(), "download", spec);
  run(download, "dpkg-deb", "-x", readdirSync(download)[0], "root");
  cpSync(join(download, "root/usr/lib/python3/dist-packages"), folder, { recursive: true });
}

/** The upstream release in a Debian source package. Debian's patches are left out, as they change over time. */
export function fromDebianSource(folder, name, version) {
  const download = newFolder();
  run(download, "apt-get", ...privateApt(), "source", "--download-only", name);
  unpack(join(download, `${name}_${version}.orig.tar.gz`), folder);
}
