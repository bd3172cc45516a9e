import { shellWord } from "../../core/format-command.js";
import { objectsIn } from "../../formats/json.js";
import { normalizePath } from "../../formats/paths.js";
import { isTable } from "../../formats/toml.js";
import { SUITE_GLOBS } from "../../scoring/inputs/suites.js";
import {
  type Benchmark,
  type Checkout,
  firstFolder,
  measuringScripts,
  type Surveyor,
  withoutSuites,
} from "./surveyor.js";

/** Each lock file, with its package manager and the install that keeps to it. */
const MANAGERS = [
  { lock: /^(package-lock|npm-shrinkwrap)\.json$/, run: "npm run --silent", prepare: "npm ci" },
  { lock: /^pnpm-lock\.yaml$/, run: "pnpm --silent run", prepare: "pnpm install --frozen-lockfile" },
  { lock: /^yarn\.lock$/, run: "yarn run", prepare: "yarn install --frozen-lockfile" },
  { lock: /^bun\.lockb?$/, run: "bun run --silent", prepare: "bun install --frozen-lockfile" },
];

const MEASURES = /^(?:test:)?(?:bench(?:marks?)?|perf|score|eval|size|measure)(?:$|[:_-](?!.*(?:watch|ui)))/;

function manifestOf(checkout: Checkout) {
  const [manifest = {}] = objectsIn(checkout.read("package.json").replace(/\s*\n\s*/g, " "));
  const table = (key: string) => (isTable(manifest[key]) ? manifest[key] : {});
  const main = typeof manifest.main === "string" ? normalizePath(manifest.main) : "index.js";
  return {
    main,
    scripts: table("scripts"),
    packages: Object.keys({ ...table("dependencies"), ...table("devDependencies") }),
  };
}

export const nodeSurveyor: Surveyor = (checkout) => {
  const { paths } = checkout;
  const loose = measuringScripts(checkout, "[cm]?js").map((file) => ({ scorer: `node ${shellWord(file)}`, file }));
  if (!paths.includes("package.json") && loose.length === 0) return undefined;
  const { main, scripts, packages } = manifestOf(checkout);
  const manager = MANAGERS.find(({ lock }) => paths.some((path) => lock.test(path)));
  const run = manager?.run ?? "npm run --silent";
  const suite = paths.find((path) => /\.bench(mark)?\.[cm]?[jt]sx?$/.test(path));

  const tasks = Object.keys(scripts).filter((name) => MEASURES.test(name));
  const commands = tasks.map((name) => String(scripts[name])).join(" ");
  const benchmarks: Benchmark[] = [
    ...tasks.map((name) => ({
      scorer: `${run} ${shellWord(name)}`,
      file: (/\bvitest\b/.test(String(scripts[name])) && suite) || "package.json",
    })),
    ...(suite && packages.includes("vitest") && !commands.includes("vitest")
      ? [{ scorer: "npx vitest bench --run", file: suite }]
      : []),
    ...loose.filter(({ file }) => !commands.includes(file)),
  ];
  const [source = paths.includes(main) ? main : undefined] = firstFolder(checkout, "src/", "lib/");
  // `npm init` writes a test script that only fails.
  const hasTest = typeof scripts.test === "string" && !scripts.test.includes("no test specified");
  return {
    benchmarks,
    editable: withoutSuites(checkout, source ? [source] : [], [
      ...SUITE_GLOBS.nodeTests,
      ...SUITE_GLOBS.nodeBenchmarks,
    ]),
    test: hasTest ? `${run} test`.replace("npm run --silent test", "npm test") : undefined,
    prepare: packages.length > 0 ? (manager?.prepare ?? "npm install --no-package-lock") : undefined,
  };
};
