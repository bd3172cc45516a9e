import { isWithin, listMatcher, normalizePath } from "../../formats/paths.js";

/** A runner that finds its tests or benchmarks by their names. */
interface Runner {
  command: RegExp;
  globs: string[];
  /** For a language whose tests may stand in the source: how to get frozen ones. */
  inline?: string;
}

const SCRIPTS = "{js,mjs,cjs,jsx,ts,mts,cts,tsx}";
const TASK = String.raw`\b(?:npm|pnpm|yarn|bun)(?: run)?(?: -\S+)* `;

export const SUITE_GLOBS = {
  go: ["**/*_test.go", "**/testdata"],
  pytest: ["**/test_*.py", "**/*_test.py", "**/conftest.py"],
  nodeTests: [`**/*.{test,spec}.${SCRIPTS}`, "**/__tests__", `**/test/**/*.${SCRIPTS}`],
  nodeBenchmarks: [`**/*.{bench,benchmark}.${SCRIPTS}`],
};

const RUNNERS: Runner[] = [
  { command: /\bgo test\b/, globs: SUITE_GLOBS.go },
  { command: /\bpy\.?test\b|-m unittest\b/, globs: SUITE_GLOBS.pytest },
  { command: new RegExp(String.raw`\bvitest bench\b|${TASK}bench`), globs: SUITE_GLOBS.nodeBenchmarks },
  {
    command: new RegExp(String.raw`\b(?:vitest(?! bench)|jest|mocha)\b|\bnode --test\b|${TASK}test\b`),
    globs: SUITE_GLOBS.nodeTests,
  },
  { command: /\bcargo bench\b/, globs: ["**/benches/**/*.rs"] },
  {
    command: /\bcargo test\b/,
    globs: ["**/tests/**/*.rs"],
    inline: "Put the ones that matter under `tests/`, and keep that frozen.",
  },
];

/** The committed files that a command's runner would pick up. Undefined when it has no runner that is known. */
export function suiteOf(command: string, paths: readonly string[]) {
  const runners = RUNNERS.filter((runner) => runner.command.test(command));
  if (runners.length === 0) return undefined;
  const globs = runners.flatMap((runner) => runner.globs);
  // Matching globs is the slow part on a large tree.
  const all = paths.filter((path) => /test|spec|bench/.test(path)).filter(listMatcher(globs));
  const words = command.split(/[\s"']+/).filter((word) => /[/.]|^tests$/.test(word));
  const places = words.map((word) => normalizePath(word.replace(/\/\.\.\.$|::.*/, "")));
  const named = all.filter((path) => places.some((place) => isWithin(path, place)));
  return { globs, files: named.length > 0 ? named : all, inline: runners.find(({ inline }) => inline)?.inline };
}
