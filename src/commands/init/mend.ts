import { describeProblems, type Problem } from "../../core/diagnostic.js";
import { canOverrule } from "../../wizard/overrides.js";
import { guide } from "../guide.js";
import type { Interview } from "./interview.js";
import { PAGES } from "./pages.js";
import { type Choice, Stopped } from "./prompter.js";

/** The pages that can mend each check. A check that is not listed is mended on its own page. */
const MENDED_ON: Record<string, string[]> = {
  scorer: ["harness"],
  "check-grammar": ["checks"],
  "baseline-scored": ["harness", "checks", "baseline"],
  "scorer-responds": ["harness"],
  "no-free-win": ["checks", "harness"],
  "controls-hold": ["checks", "baseline"],
  "bar-headroom": ["objective"],
  "bar-noise": ["objective", "baseline"],
  review: ["checks", "harness", "frame", "review"],
  "probes-caught": ["harness", "checks"],
  repo: [],
};

/** A ready-made override. Many plans need it, because a benchmark that times one fixed input can always be cheated. */
const WILL_READ = "I will read the winning change for this cheat myself.";

async function overrule(interview: Interview, check: string, words?: string): Promise<undefined> {
  const text =
    words ??
    (await interview.ask.text({
      message: "Why is it all right? Your words go into the plan.",
      check: (words) => (words.trim() === "" ? "Give a reason." : undefined),
    }));
  const result = await guide({ ...interview.options, text, overrides: check });
  if (!result.ok) interview.ask.tell(result.text, "bad");
}

/** Shows the problems, and asks what to do. Resolves to the page to ask again, or to undefined to check again. */
export async function askHowToMend(
  interview: Interview,
  problems: readonly Problem[],
  pageId?: string,
): Promise<string | undefined> {
  const { ask, file } = interview;
  ask.tell(describeProblems(problems.slice(0, 5), file.formatCommand), "bad");
  const check = problems[0]?.check ?? "";
  const pages = MENDED_ON[check] ?? (pageId ? [pageId] : []);
  const choices: Choice<() => Promise<string | undefined>>[] = [
    ...pages.flatMap((id) => {
      const label = PAGES[id]?.again;
      return label ? { label, value: async () => id } : [];
    }),
    { label: "Look again: I have changed the files", hint: `the plan is ${file.path}`, value: async () => undefined },
    ...(check === "probes-caught"
      ? [{ label: `Overrule it: ${WILL_READ}`, value: () => overrule(interview, check, WILL_READ) }]
      : []),
    ...(canOverrule(check) ? [{ label: "Overrule it, in my own words", value: () => overrule(interview, check) }] : []),
    { label: "Stop for now", value: () => Promise.reject(new Stopped()) },
  ];
  return (await ask.select({ message: "What now?", choices }))();
}
