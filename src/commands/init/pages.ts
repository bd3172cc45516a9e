import { firstCap } from "../../agents/billing.js";
import { Fault } from "../../core/fault.js";
import type { Result } from "../../core/result.js";
import { findProgram } from "../../exec/find-program.js";
import { HOST_NAMES } from "../../plan/agent-name.js";
import { withFields, withoutGuidanceBlank } from "../../plan/edit.js";
import type { Settings } from "../../plan/settings.js";
import { pageFacts } from "../../wizard/page-facts.js";
import { planOf } from "../../wizard/plan-file.js";
import { meets, needsProbing } from "../../wizard/requirements.js";
import { baseline } from "../baseline.js";
import { guide } from "../guide.js";
import { probe } from "../probe.js";
import { askChecks } from "./checks.js";
import { askFrame } from "./frame.js";
import { askHarness } from "./harness.js";
import type { AskPage, Interview } from "./interview.js";
import { askNull } from "./null.js";
import { askObjective } from "./objective.js";
import { Stopped } from "./prompter.js";
import { askReview } from "./review.js";

/** Runs a command, and shows what it found. If it wrote a record, the checks report any fault in it. If not, this throws. */
async function runAndShow({ ask, options }: Interview, command: typeof baseline | typeof probe): Promise<void> {
  const result = await ask.working<Result<{ record: unknown }>>((onProgress) => command({ ...options, onProgress }));
  if (options.signal?.aborted) throw new Stopped();
  if (!result.data.record) throw new Fault(result.diagnostics);
  ask.tell(result.text.split("\n\n")[0] ?? "");
}

const measure: AskPage = async (interview, inspection, again) => {
  if (again || !meets(inspection, "baseline")) await runAndShow(interview, baseline);
};

const tryProbes: AskPage = async (interview, inspection, again) => {
  if (again || needsProbing(inspection)) await runAndShow(interview, probe);
};

/** A worker that is not a host by its bare name was chosen with care, and is not asked for. */
async function askWorker(
  interview: Interview,
  { worker, worker_command, budget_usd, budget_tokens }: Settings,
): Promise<void> {
  if (worker_command || !HOST_NAMES.some((host) => host === worker)) return;
  const here = HOST_NAMES.filter((host) => findProgram(host));
  const chosen = await interview.ask.select({
    message: "Which agent should do the work?",
    help: `For a model, or a command of your own, set \`worker\` or \`worker_command\` in ${interview.file.path}.`,
    choices: HOST_NAMES.map((value) => ({
      value,
      label: value,
      hint: here.includes(value) ? undefined : "not installed",
    })),
    initial: here.find((host) => host === worker) ?? here[0],
  });
  const caps = {
    ...firstCap({ host: chosen }),
    ...(budget_usd && { budget_usd: `${budget_usd}` }),
    ...(budget_tokens && { budget_tokens: `${budget_tokens}` }),
  };
  await interview.write((text) => withFields(text, { worker: chosen, ...caps }));
}

const askSettings: AskPage = async (interview, inspection, again) => {
  const { facts, file } = inspection;
  if (!again && meets(inspection, "guidance")) return;
  await askWorker(interview, facts.plan.settings);
  const { slots } = pageFacts("settings", { ...facts, plan: planOf(interview.file) }, file.path);
  const { asked } = interview.moment("settings", slots);
  const text = await interview.ask.text({
    ...asked,
    help: `Enter goes on. The settings are at the top of ${file.path}.`,
  });
  if (text.trim() === "") return interview.write(withoutGuidanceBlank);
  const result = await guide({ ...interview.options, text });
  if (!result.ok) throw new Fault(result.diagnostics);
};

/** How each page of the wizard's brief, by its id, is put to a person. `again` offers to go back to it. */
export const PAGES: Record<string, { ask: AskPage; again?: string }> = {
  frame: { ask: askFrame, again: "Say again what should be better" },
  null: { ask: askNull, again: "Choose the dull explanation again" },
  harness: { ask: askHarness, again: "Change the scorer, the test or what is editable" },
  checks: { ask: askChecks, again: "Choose the numbers again, in place of the plan's checks" },
  objective: { ask: askObjective, again: "Set the direction and the bar again" },
  baseline: { ask: measure, again: "Measure again" },
  settings: { ask: askSettings },
  review: { ask: askReview, again: "Review it again" },
  probe: { ask: tryProbes },
};

const ASKING = ["frame", "null", "harness", "checks", "objective", "settings", "review"];

/** The last page with a question that comes before this one. */
export function pageBefore(id: string | undefined): string {
  const earlier = Object.keys(PAGES).slice(0, id ? Object.keys(PAGES).indexOf(id) : undefined);
  return earlier.findLast((page) => ASKING.includes(page)) ?? "frame";
}
