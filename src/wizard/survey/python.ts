import { join } from "node:path";
import { shellWord } from "../../core/format-command.js";
import { SUITE_GLOBS } from "../../scoring/inputs/suites.js";
import { type Checkout, firstFolder, MOST_FILES, measuringScripts, type Surveyor, withoutSuites } from "./surveyor.js";

const MANAGERS = [
  { lock: "uv.lock", python: "uv run --no-sync python", prepare: "uv sync --frozen" },
  { lock: "poetry.lock", python: "poetry run python", prepare: "poetry install" },
  { lock: "pdm.lock", python: "pdm run python", prepare: "pdm sync" },
  { lock: "Pipfile.lock", python: "pipenv run python", prepare: "pipenv sync --dev" },
];

const TEST_FILE = /(^|\/)test_[^/]*\.py$|_test\.py$/;
const NO_SOURCE =
  /^(tests?|bench\w*|docs?|examples?|scripts|setup|conftest|noxfile|score|eval\w*|test_\w+|\w+_test)(\/|\.py$)/;

/** A virtual environment is not committed, so a private clone reaches it only by its absolute path. */
function interpreterOf({ folder, isFile }: Checkout): string {
  const environment = [".venv", "venv", "env"].find((name) => isFile(`${name}/pyvenv.cfg`));
  return environment ? shellWord(join(folder, environment, "bin/python")) : "python3";
}

function sourceOf(checkout: Checkout): string[] {
  const own = checkout.paths.filter((path) => path.endsWith(".py") && !NO_SOURCE.test(path));
  const packages = own.flatMap((path) => /^([^/]+\/)__init__\.py$/.exec(path)?.[1] ?? []);
  const modules = own.filter((path) => !path.includes("/"));
  return [firstFolder(checkout, "src/"), packages, modules].find((entries) => entries.length > 0)?.slice(0, 4) ?? [];
}

export const pythonSurveyor: Surveyor = (checkout) => {
  const { paths, read } = checkout;
  const tests = paths.filter((path) => TEST_FILE.test(path));
  const scripts = measuringScripts(checkout, "py");
  if (tests.length === 0 && scripts.length === 0) return undefined;
  const manager = MANAGERS.find(({ lock }) => paths.includes(lock));
  const python = manager?.python ?? interpreterOf(checkout);
  const source = sourceOf(checkout);
  // Otherwise an installed copy would be imported, and not the attempt's.
  const pytest = `${python} -m pytest -q${source[0] === "src/" && !manager ? " -o pythonpath=src" : ""}`;

  const likely = tests.toSorted((a, b) => Number(/bench|perf/.test(b)) - Number(/bench|perf/.test(a)));
  const timed = likely.slice(0, MOST_FILES).filter((path) => /def test\w*\([^)]*\bbenchmark\b/.test(read(path)));
  const usesPytest =
    timed.length > 0 || !tests.slice(0, 3).every((path) => /^(import|from) unittest\b/m.test(read(path)));
  const test = usesPytest ? `${pytest}${timed.length > 0 ? " --benchmark-disable" : ""}` : `${python} -m unittest`;
  return {
    benchmarks: [
      ...timed.map((file) => ({ scorer: `${pytest} --benchmark-only ${shellWord(file)}`, file })),
      ...scripts.map((file) => ({ scorer: `${python} ${shellWord(file)}`, file })),
    ],
    editable: withoutSuites(checkout, source, SUITE_GLOBS.pytest),
    test: tests.length > 0 ? test : undefined,
    prepare: manager?.prepare,
  };
};
