import { count } from "../../core/wording.js";
import { digitsApart, showQuantity } from "../../formats/quantity.js";
import { type Document, list, section } from "../../formats/report/document.js";
import { type Condition, showCondition } from "../../plan/verifiables.js";
import { meets, type Readings, readingOf } from "../../scoring/run/controls.js";
import type { History } from "../ledger/history.js";
import { unitOf } from "../ledger/notation.js";
import { isValid } from "../verdict.js";

const shownCheck = (history: History, condition: Condition) =>
  showCondition(condition, (limit) => showQuantity(limit, unitOf(history, condition.address)));

/** Each check, on the base and on the result. */
export function checks(history: History): Document {
  const { terms, start, best, finals, attempts } = history;
  const winner = best && (finals.get(best.n)?.readings ?? attempts.find(({ n }) => n === best.n)?.readings);
  const shown = (readings: Readings, { address, limit }: Condition) => {
    const value = readingOf(readings, address) ?? Number.NaN;
    return showQuantity(value, unitOf(history, address), digitsApart(value, limit));
  };
  const rows = terms.conditions.map((condition) => [
    shownCheck(history, condition),
    condition.control ? "control" : condition.discriminates ? "discriminates" : "claim",
    shown(start.readings, condition),
    winner ? shown(winner, condition) : "none",
    !winner ? "no result" : meets(winner, condition) ? "holds" : "fails",
  ]);
  if (terms.test) rows.push([terms.test, "test", "passes", ...(winner ? ["passes", "holds"] : ["none", "no result"])]);
  const differs = attempts.find(({ n }) => n === best?.n)?.same?.as !== 0;
  if (terms.compare && winner)
    rows.push([terms.compare, "comparison", "", ...(differs ? ["differs", "accepted"] : ["the same", "holds"])]);
  return section("Checks", { head: ["Check", "Kind", "Base", "Best", "Verdict"], rows });
}

/** What the checks leave open. */
export function limits(history: History): Document {
  const { start, terms, attempts, best } = history;
  const scored = count(attempts.filter(isValid).length, "valid attempt");
  return section(
    "What this does not prove",
    { text: "A score is evidence, never proof." },
    list([
      best &&
        !start.heldOutSamples &&
        `The best of ${scored} was picked by the same scorer that measured it, so it may be overfitted. Try it on cases that the scorer does not use.`,
      terms.compare &&
        "The comparison tries only inputs that are near its samples. Code that none of them reaches could differ.",
      ...(terms.cautions ?? []),
      terms.ceiling && `What the scorer cannot show, in the owner's words: ${terms.ceiling}`,
      `The null is ruled out only as far as the controls reach. ${terms.null}`,
      ...terms.conditions.map((condition) => `${shownCheck(history, condition)} misleads if: ${condition.failsIf}`),
    ]),
  );
}
