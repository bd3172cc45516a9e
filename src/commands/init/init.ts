import { findPage } from "../../brief/brief.js";
import { isError, type Problem } from "../../core/diagnostic.js";
import { Fault, fault } from "../../core/fault.js";
import { commandFormatter } from "../../core/format-command.js";
import { command, say } from "../../core/message.js";
import type { Options } from "../../core/options.js";
import { type Reply, type Result, respond } from "../../core/result.js";
import { stampState } from "../../plan/digests.js";
import { isPresent } from "../../store/files.js";
import { FUNCTION_NULL } from "../../wizard/function-plan.js";
import { inspect, type ReadableInspection } from "../../wizard/inspect.js";
import { pageFacts } from "../../wizard/page-facts.js";
import { findPlans, isOpen, planAt, planToBegin } from "../../wizard/plan-file.js";
import { planGuides } from "../../wizard/plan-guides.js";
import { needsProbing } from "../../wizard/requirements.js";
import { wizardBrief } from "../../wizard/templates.js";
import { type ApproveData, approve } from "../approve.js";
import { askFunction } from "./function.js";
import { Interview } from "./interview.js";
import { askHowToMend } from "./mend.js";
import { PAGES, pageBefore } from "./pages.js";
import { type Prompter, Stopped, WentBack } from "./prompter.js";

export interface InitOptions extends Options {
  /** The plan's folder under `auto/`. */
  id?: string;
  /** Absent when there is no terminal. */
  prompter?: Prompter;
}

/** The page to ask next. Untried probes are only a warning, but a person should still try them before signing. */
function openPage(inspection: ReadableInspection): string | undefined {
  const { verdict, facts } = inspection;
  if (verdict.standing !== "passed") return verdict.current.id;
  return needsProbing(inspection) && stampState(facts.plan) !== "current" ? "probe" : undefined;
}

/** Puts one page to the person. Resolves to what kept it from being finished. */
async function askPage(
  interview: Interview,
  inspection: ReadableInspection,
  id: string,
  again: boolean,
): Promise<readonly Problem[]> {
  const { pages } = wizardBrief();
  const page = findPage(wizardBrief(), id);
  interview.ask.heading(`${page?.step} of ${pages.length}: ${page?.title}`);
  try {
    await PAGES[id]?.ask(interview, inspection, again);
    return [];
  } catch (thrown) {
    if (interview.options.signal?.aborted) throw new Stopped();
    if (thrown instanceof Fault) return thrown.diagnostics;
    throw thrown;
  }
}

/** Undefined when the person pressed Esc. */
const unlessBack = <T>(asking: Promise<T>): Promise<T | undefined> =>
  asking.catch((thrown) => (thrown instanceof WentBack ? undefined : Promise.reject(thrown)));

/** Asks each open page until none is left. If one stays open after its answers, the person chooses how to mend it. */
async function askOpenPages(interview: Interview, last?: string, wanted?: string): Promise<ReadableInspection> {
  const { facts, ...rest } = await inspect(interview.file);
  const inspection = facts && { ...rest, facts };
  const id = inspection && (wanted ?? openPage(inspection));
  if (inspection && !id) return inspection;
  const isNew = inspection && id && (wanted || id !== last);
  const ask = async (): Promise<[last?: string, wanted?: string]> => {
    const problems = isNew
      ? await askPage(interview, inspection, id, id === wanted)
      : rest.verdict.diagnostics.filter(isError);
    if (isNew && problems.length === 0) return [id];
    const first = problems.filter(({ step }) => step === problems[0]?.step);
    return [undefined, await askHowToMend(interview, first, id)];
  };
  return askOpenPages(interview, ...((await unlessBack(ask())) ?? [undefined, pageBefore(id)]));
}

/** Undefined when the person goes back. */
async function sign(
  interview: Interview,
  { facts, file }: ReadableInspection,
): Promise<Result<ApproveData> | undefined> {
  const { question, undo } = interview.moment("signature", pageFacts("probe", facts, file.path).slots);
  let answer: boolean | undefined = false;
  const confirm = async (preview: string) => {
    interview.ask.tell(preview);
    answer = await unlessBack(interview.ask.confirm({ message: `${question}\nSign now?`, help: undo, initial: false }));
    return answer === true;
  };
  const result = await approve({ ...interview.options, confirm });
  return answer === undefined ? undefined : result;
}

async function askAndSign(interview: Interview, firstPage?: string): Promise<Reply<{ path: string }>> {
  const inspection = await askOpenPages(interview, undefined, firstPage);
  const { path, formatCommand } = inspection.file;
  const isSigned = stampState(inspection.facts.plan) === "current";
  const signing = isSigned ? undefined : await sign(interview, inspection);
  if (!isSigned && !signing) return askAndSign(interview, "settings");
  if (!signing || signing.ok)
    return { data: { path }, before: `${path} is proven and signed.`, next: formatCommand("run") };
  const refused = signing.diagnostics.filter(({ check }) => check !== "approval");
  return { partial: { path }, diagnostics: refused, before: `${path} is not signed.`, next: formatCommand("approve") };
}

async function startAndAsk(prompter: Prompter, absolute: string, id: string | undefined, options: Options) {
  prompter.tell("Esc goes back a step. Ctrl-C stops, and keeps your answers.");
  let isDrafted = isPresent(absolute) ? false : undefined;
  while (isDrafted === undefined) isDrafted = await unlessBack(askFunction(prompter, absolute, options));
  if (!isDrafted) prompter.tell(await planGuides(options).toBegin(id).laySkeleton());
  const open = findPlans(options).filter(isOpen);
  const isFound = options.plan === undefined && open.map((file) => file.absolute).join() === absolute;
  const interview = new Interview(prompter, absolute, { ...options, plan: isFound ? undefined : absolute });
  // A drafted null is proven as it stands, so its page would never be asked.
  const { asked } = interview.moment("null", { null: FUNCTION_NULL });
  const wantsOtherNull = isDrafted && !(await unlessBack(prompter.confirm({ ...asked, initial: true })));
  return askAndSign(interview, wantsOtherNull ? "null" : undefined);
}

/** The wizard for a person at a terminal. It stores nothing but the plan, so it can be left and resumed at any point. */
export function init({ prompter, id, ...options }: InitOptions): Promise<Result<{ path: string }>> {
  return respond("init", options, async () => {
    if (!prompter) {
      const begin = commandFormatter(options, options.plan)("setup begin");
      const fix = `\`${begin}\` serves the same wizard as pages, and never waits for input.`;
      throw fault("usage", "`init` asks questions, and there is no terminal to ask on.", fix, begin);
    }
    const absolute = planToBegin(options, id);
    return startAndAsk(prompter, absolute, id, options).catch((thrown) => {
      if (!(thrown instanceof Stopped)) throw thrown;
      if (!isPresent(absolute)) return { exitCode: 130, before: "Stopped. Nothing was written." };
      const { path, formatCommand } = planAt(absolute, options);
      const before = say`Stopped. Your answers are in ${path}. An agent can go on from there with ${command("setup begin")}.`;
      return { partial: { path }, exitCode: 130, before, next: formatCommand("init"), formatCommand };
    });
  });
}
