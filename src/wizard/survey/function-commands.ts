import { join } from "node:path";
import { shellWord } from "../../core/format-command.js";
import { languageOf } from "../../scoring/inputs/languages.js";
import type { ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { nodeSurveyor } from "./node.js";
import { pythonSurveyor } from "./python.js";
import { checkoutOf } from "./survey.js";

/** What starts Python at the head of a command, as in `uv run python -m pytest`. */
const pythonIn = (command = "") =>
  /^(?:\w+ run (?:--\S+ )*)?(?:'[^']*\/python'|\S*python[\d.]*)(?= )/.exec(command)?.[0];

/** The project's own commands for the language of this file. They hold no path of this machine. */
export function functionCommands(base: Pick<ScorerSetup, "repository" | "paths">, file: string, calls?: string) {
  const checkout = checkoutOf(base);
  const isPython = languageOf(file) === "python";
  const { test = calls, prepare } = (isPython ? pythonSurveyor : nodeSurveyor)(checkout) ?? {};
  if (!isPython) return { test, prepare, calls: calls ?? test };
  // A virtual environment is not committed, so each clone gets a link to the owner's.
  const environment = [".venv", "venv", "env"].find((name) => !prepare && checkout.isFile(`${name}/pyvenv.cfg`));
  const own = environment && `${environment}/bin/python`;
  const portable = (command: string | undefined) =>
    (own && command?.replaceAll(shellWord(join(checkout.folder, own)), own)) ?? command;
  return {
    test: portable(test),
    prepare: environment ? `ln -s "$HOLDSHORT_CHECKOUT/${environment}" ${environment}` : prepare,
    calls: portable(calls ?? test),
    python: own ?? pythonIn(calls) ?? pythonIn(test),
  };
}
