import { shellWord } from "../../core/format-command.js";
import { objectsIn } from "../../formats/json.js";
import { normalizePath } from "../../formats/paths.js";
import { isTable } from "../../formats/toml.js";
import { managerAbove, NODE_MANAGERS } from "../../scoring/inputs/installers.js";
import { SUITE_GLOBS } from "../../scoring/inputs/suites.js";
import {
  type Benchmark,
  type Checkout,
  firstFolder,
  measuringScripts,
  type Surveyor,
  withoutSuites,
} from "./surveyor.js";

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
  const own = NODE_MANAGERS.find(({ locks }) => locks.some((lock) => paths.includes(lock)));
  const manager = own ?? managerAbove(checkout);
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
  const isCompiled = typeof scripts.build === "string" && paths.includes("tsconfig.json");
  return {
    benchmarks,
    editable: withoutSuites(checkout, source ? [source] : [], [
      ...SUITE_GLOBS.nodeTests,
      ...SUITE_GLOBS.nodeBenchmarks,
    ]),
    test: hasTest ? `${run} test`.replace("npm run --silent test", "npm test") : undefined,
    build: isCompiled ? `${run} build` : undefined,
    prepare:
      packages.length > 0 || (manager && !own) ? (manager?.prepare ?? "npm install --no-package-lock") : undefined,
  };
};
