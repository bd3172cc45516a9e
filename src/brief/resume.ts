import type { Brief, SourcePage } from "./brief.js";
import type { Outcome, Verdict } from "./gate.js";

/**
 * The page to go on from. The files cannot show that a page with no check was done, or one with only commands. Work on
 * a later page is the one sign of it, so such a page is passed over only on the way to work that is there.
 */
export function pageToResume(brief: Brief, outcomes: readonly (readonly Outcome[])[], verdict: Verdict): SourcePage {
  const open = verdict.standing === "open" ? brief.pages.indexOf(verdict.current) : undefined;
  // What holds beyond the open page was more likely there from the start.
  const reached = outcomes.slice(0, open === undefined ? undefined : open + 1);
  const lastWorked = reached.findLastIndex((row) => row.some(({ showsWork }) => showsWork));
  const isUnseen = (row: readonly Outcome[]) => row.length === 0 || row.some(({ state }) => state === "needs-live");
  return brief.pages[reached.findIndex((row, index) => index > lastWorked && isUnseen(row))] ?? verdict.current;
}
