import { isError, type Problem } from "../core/diagnostic.js";
import type { Brief, Page, SourcePage } from "./brief.js";

export type StepState = "proven" | "overruled" | "unmet" | "waiting" | "not-applicable" | "unchecked";

/** What one check made of the files. */
export interface Outcome {
  /** `needs-live` is a check that has to run a command, and was not allowed to. */
  state: Exclude<StepState, "unchecked" | "overruled"> | "needs-live";
  /** A diagnostic that names a `step` counts against that page, not the check's own. */
  diagnostics: Problem[];
  /** It lets the plan pass only because the owner says so. */
  isOverruled?: boolean;
  /** Whether the files show that someone has worked on this, even if it is not finished. */
  showsWork?: boolean;
}

export interface Step extends Pick<Page, "step" | "id" | "title"> {
  state: StepState;
}

export interface PageFacts {
  /** Paragraphs for below the prose, the most needed first. */
  notes?: string[];
  /** For the slots of its owner moments. */
  slots?: Record<string, string | undefined>;
  /** More for its `files_to_read`. */
  files?: string[];
}

/** Where a set-up stands. It is derived afresh each time, and stored nowhere. */
export interface Verdict {
  steps: Step[];
  diagnostics: Problem[];
  /** The first page that is unmet or waiting, else the first unchecked, else the last. */
  current: SourcePage;
  /** What the files say that a page should tell. It is looked up only for the page that is served. */
  about?(pageId: string): PageFacts;
  /** `needs-live` when nothing but commands stands in the way. */
  standing: "passed" | "open" | "needs-live" | "nothing-proven";
}

function stateOf(
  page: Page,
  outcomes: readonly Outcome[],
  diagnostics: readonly Problem[],
): Outcome["state"] | StepState {
  const some = (state: Outcome["state"]) => outcomes.some((outcome) => outcome.state === state);
  const held = outcomes.filter(({ state }) => state === "needs-live").flatMap((outcome) => outcome.diagnostics);
  const errors = diagnostics.filter((diagnostic) => diagnostic.step === page.step && isError(diagnostic));
  if (errors.length > held.filter(isError).length) return "unmet";
  // An unmet check that blames another page leaves its own page waiting.
  if (some("waiting") || some("unmet")) return "waiting";
  if (some("needs-live")) return "needs-live";
  if (outcomes.some(({ isOverruled }) => isOverruled)) return "overruled";
  if (some("proven")) return "proven";
  return outcomes.length > 0 ? "not-applicable" : "unchecked";
}

/** Sums up the outcomes of each page's checks, given in the order of the pages. */
export function sumUpPages(brief: Brief, outcomes: readonly (readonly Outcome[])[]): Verdict {
  const diagnostics = brief.pages.flatMap(({ step }, index) =>
    (outcomes[index] ?? []).flatMap((outcome) =>
      outcome.diagnostics.map(({ check, ...rest }) => ({ check, step, ...rest })),
    ),
  );
  const states = brief.pages.map((page, index) => stateOf(page, outcomes[index] ?? [], diagnostics));
  const first = (...wanted: string[]) => brief.pages[states.findIndex((state) => wanted.includes(state))];
  const open = first("unmet", "waiting");
  const current =
    open ??
    first("unchecked") ??
    brief.pages.findLast((_, index) => states[index] !== "needs-live") ??
    brief.pages.at(-1);
  if (!current) throw new Error("A brief has at least one page.");
  return {
    steps: brief.pages.map(({ step, id, title }, index) => {
      const state = states[index] ?? "unchecked";
      return { step, id, title, state: state === "needs-live" ? "waiting" : state };
    }),
    diagnostics,
    current,
    standing: open
      ? "open"
      : first("needs-live")
        ? "needs-live"
        : first("proven", "overruled")
          ? "passed"
          : "nothing-proven",
  };
}
