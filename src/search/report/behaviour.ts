import { count, some, thousands } from "../../core/wording.js";
import { type Document, list, section } from "../../formats/report/document.js";
import type { Unreached } from "../../scoring/reach/unreached.js";
import type { Attempt, Final } from "../ledger/entries.js";
import type { History } from "../ledger/history.js";

const [MOST_FILES, MOST_RANGES] = [20, 15];

/** What shows that the result does what the old code did. */
export function describeBehaviour({ terms, attempts }: History, result: Attempt, final: Final | undefined): string {
  const same = final?.same ?? result.same;
  const accepted = same ? attempts.find(({ n }) => n === same.as) : result;
  const inputs =
    same &&
    `${thousands(same.inputs)} ${same.areSeeds ? "seeds, from which the comparison drew its inputs" : "inputs"}`;
  if (accepted?.difference) {
    const likeness = same ? `It gave the same results as attempt ${accepted.n} on ${inputs}. That attempt` : "It";
    return `${likeness} differs from the base, which the owner accepted, and no other difference from the base was looked for. ${accepted.difference.reason}`;
  }
  if (same) return `It gave the same results as the base on ${inputs}.`;
  const only = terms.test
    ? "Only the tests were run"
    : "Only the scorer's controls were checked, and no tests were run";
  return `${only}. Its results were not compared with the base's.`;
}

/** Lines as in "3, 7-9". */
function ranges(lines: readonly number[]): string {
  const runs: number[][] = [];
  for (const line of lines) runs.at(-1)?.at(-1) === line - 1 ? runs.at(-1)?.push(line) : runs.push([line]);
  return some(
    runs.map((run) => [...new Set([run[0], run.at(-1)])].join("-")),
    MOST_RANGES,
  );
}

const describeFile = ({ path, lines, isUnseen }: Unreached) =>
  `${path}: ${ranges(lines)}${isUnseen ? " (this file was not seen to run as it is written, so these are all its changed lines)" : ""}`;

/** The result's changed lines that nothing ran, a text for each file, with a sentence to lead them. */
export function unreachedLines({ best, finals, terms }: History): { lead: string; files: string[] } | undefined {
  const unreached = best && finals.get(best.n)?.unreached;
  if (!unreached) return undefined;
  const what = [terms.test && "the tests", terms.compare && "the compared inputs"].filter(Boolean).join(" or ");
  const lead =
    unreached.length > 0
      ? `These changed lines, or parts of them, were not seen to be reached by ${what}:`
      : `Every changed line of JavaScript or Python was reached by ${what}.`;
  const rest = unreached.length > MOST_FILES ? [`and ${count(unreached.length - MOST_FILES, "more file")}`] : [];
  return { lead, files: [...unreached.slice(0, MOST_FILES).map(describeFile), ...rest] };
}

export function linesToRead(history: History): Document {
  const found = unreachedLines(history);
  return found ? section("Lines to read", { text: found.lead }, list(found.files)) : [];
}
