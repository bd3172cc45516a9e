import type { PlanScreenOptions } from "../../commands/agent/screen-on-plan.js";
import type { EngineName } from "../../engines/all.js";
import { HOST_NAMES } from "../../plan/agent-name.js";
import { add, caller, examples, oneOf, type Program, setOption } from "../declare.js";
import { addHelpCommand } from "../help.js";

/** `--plan` takes a file, but after `agent screen` it may stand alone. Then it gets an empty value, not the next word. */
export function withBarePlan(args: readonly string[]): string[] {
  const [first, second] = args.filter((word) => word !== "--json");
  if (first !== "agent" || second !== "screen") return [...args];
  const isFile = (word = "-") => !word.startsWith("-") && !HOST_NAMES.some((host) => host === word);
  return args.map((word, index) => (word === "--plan" && !isFile(args[index + 1]) ? "--plan=" : word));
}

async function screenOnExamOrPlan({ plan, ...options }: PlanScreenOptions) {
  if (plan === undefined) return (await import("../../commands/agent/screen.js")).screenAgent(options);
  const { screenOnPlan } = await import("../../commands/agent/screen-on-plan.js");
  return screenOnPlan({ ...options, plan: plan || undefined });
}

export function addMoreCommands(program: Program): void {
  const call = caller(program);

  add(program, "export", "write a proven plan for another engine", "export --to pi")
    .requiredOption("--to <engine>", "crux, pi or program", oneOf<EngineName>)
    .option("--out <folder>", "where the files go")
    .action(async (flags) => call((await import("../../commands/export.js")).exportPlan, flags));

  add(
    program,
    "import <file>",
    "draft a plan from another engine's",
    "import autoresearch.md",
    "import crux/plan.md",
  ).action(async (file, flags) => call((await import("../../commands/import.js")).importPlan, { file, ...flags }));

  const spec = add(program, "spec", "pass-or-fail problems, as XROS specs: check, run", "spec check spec.json");

  add(spec, "check <file>", "validate a spec offline", "spec check spec.json").action(async (file, flags) =>
    call((await import("../../commands/spec/check.js")).checkSpec, { file, ...flags }),
  );

  add(spec, "run <file>", "search for a candidate that the spec's oracle passes", "spec run spec.json --worker codex")
    .option("--yes", "start, and run the oracle, without being asked")
    .option("--worker <agent>", 'as "claude opus high" (default: claude, with the spec\'s model)')
    .option("--worker-command <command>", "any shell command that reads its prompt from stdin")
    .option("--skeptic <agent>", "likewise (default: the worker)")
    .option("--skeptic-command <command>", "likewise")
    .action(async (file, flags) => call((await import("../../commands/spec/run.js")).runSpec, { file, ...flags }));

  addHelpCommand(spec, "spec help run");

  const agent = add(program, "agent", "exams for workers and skeptics: screen, list", "agent list");

  agent
    .command("screen [host] [model] [effort]")
    .description("put an agent through a short exam")
    .requiredOption("--role <role>", "worker or skeptic", oneOf<PlanScreenOptions["role"]>)
    .option("--command <command>", "instead of a host, any shell command that reads its prompt from stdin")
    .option("--seed <seed>", "replay an earlier exam")
    .option("--yes", "start without being asked")
    .addHelpText(
      "after",
      "\nWith --plan, alone or with a file, the agent is tried on your own plan instead of the exam.",
    )
    .addHelpText(
      "after",
      examples("agent screen claude opus high --role worker", "agent screen codex --role skeptic --plan"),
    )
    .action((host, model, effort, flags) =>
      call(screenOnExamOrPlan, { agent: [host, model, effort].filter(Boolean).join(" "), ...flags }),
    );

  add(agent, "list", "show the scorecard", "agent list").action(async (flags) =>
    call((await import("../../commands/agent/list.js")).listAgents, flags),
  );

  addHelpCommand(agent, "agent help screen");

  const brief = add(program, "brief", "write a brief of your own: new, lint", "brief new release.md");

  add(brief, "new <file>", "write a small working brief", "brief new release.md").action(async (file, flags) =>
    call((await import("../../commands/brief/new.js")).newBrief, { file, ...flags }),
  );

  add(brief, "lint <file>", "report a brief's faults by line, and each page's size", "brief lint release.md")
    .addOption(setOption())
    .action(async (file, flags) => call((await import("../../commands/brief/lint.js")).lintBrief, { file, ...flags }));

  addHelpCommand(brief, "brief help lint");
}
