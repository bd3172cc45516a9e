import { Command, Option } from "commander";
import type { Action } from "./action.js";
import { withBarePlan } from "./bare-plan.js";
import { write } from "./write.js";

declare const VERSION: string;

type Load = () => Promise<{ default: Action<never> }>;

const list = (value: string) => value.split(",");
const setOption = () =>
  new Option("--set <name=value>", "fill {{name}} in the brief; give it once for each parameter").argParser(
    (pair, earlier: string[] = []) => [...earlier, pair],
  );
/** Anything but plain digits becomes NaN, which the command refuses in its own words. */
const whole = (value: string) => (/^\d+$/.test(value) ? Number(value) : Number.NaN);

/** Declares every command. The code of one is loaded only when it runs. */
export function buildProgram(): Command {
  const program = new Command("holdshort")
    .description(
      "Set up an overnight search for a better number, one page at a time, and prove that the plan is sound.",
    )
    .version(VERSION)
    .addHelpText(
      "after",
      "\nIn the repository that you want to improve, an agent starts with `holdshort setup begin`, and a person with `holdshort init`.",
    )
    .exitOverride()
    .configureOutput({
      outputError: () => {},
      writeOut: (text) => write("stdout", text),
      writeErr: (text) => write("stderr", text),
    })
    .option("--plan <file>", "the plan, when there are several or it is not under auto/")
    .option("--json", "print the result as one JSON object")
    .configureHelp({ showGlobalOptions: true });
  const parseOptions = program.parseOptions.bind(program);
  program.parseOptions = (args) => parseOptions(withBarePlan(args));

  const add = (parent: Command, usage: string, summary: string, load: Load): Command =>
    parent
      .command(usage)
      .description(summary)
      .action(async (...given: unknown[]) => {
        const command = given.at(-1) as Command;
        const named = command.registeredArguments.map((argument, index) => [argument.name(), given[index]]);
        const [{ runAction }, { default: action }] = await Promise.all([import("./action.js"), load()]);
        await runAction(action, { ...command.optsWithGlobals(), ...Object.fromEntries(named) });
      });

  program.commandsGroup("The wizard:").helpCommand(false);
  const setup = program.command("setup").description("the pages and their proof: begin, step, done, role");
  add(
    setup,
    "begin [id]",
    "start a plan, or resume the open one at its current page",
    () => import("./commands/begin.js"),
  ).option("--from <plan>", "start at the result of an earlier plan, with its harness and its dead ends");
  add(
    setup,
    "step [step]",
    "print one page, by number or id (default: the current one)",
    () => import("./commands/step.js"),
  );
  add(setup, "done", "prove from the files on disk that the set-up is finished", () => import("./commands/done.js"))
    .option("--live", "also score the base again")
    .option("--probed", "also demand that a cheat of the plan's own was tried")
    .option("--all", "also prove the committed plans in the packages below")
    .option("--allow-none", "pass where there is no plan")
    .option("--approved", "also demand the owner's current signature")
    .addOption(
      new Option("--format <format>", "how to print the result").choices(["text", "json", "github", "junit", "hook"]),
    );
  for (const command of setup.commands)
    command.option("--brief <file>", "follow a team's own brief instead of the plan wizard").addOption(setOption());
  add(
    setup,
    "role <role>",
    "print the prompt for a fresh reviewer: null, checks, design or cheat",
    () => import("./commands/role.js"),
  ).option("--addresses <a,b>", "for checks: the scorer's addresses, as `score` prints them", list);

  add(
    program,
    "init [id]",
    "the same wizard as questions, for a person at a terminal",
    () => import("./commands/init.js"),
  );
  add(program, "score", "run the scorer once on the base and list its addresses", () => import("./commands/score.js"))
    .option("--here", "score the current folder instead, and apply the controls")
    .addOption(new Option("--to <engine>", "as --here, in the form of crux, pi or program").implies({ here: true }));
  add(
    program,
    "scorer <language>",
    "print a hard-to-fool scorer to adapt: js or python",
    () => import("./commands/scorer.js"),
  );
  add(
    program,
    "baseline",
    "measure the base, its noise and its response",
    () => import("./commands/baseline.js"),
  ).option("--repeats <n>", "score the base exactly this often (3 or more)", whole);
  add(
    program,
    "probe [name]",
    "try to fool the scorer, and record what happened",
    () => import("./commands/probe.js"),
  ).option("--command <command>", "a shell command that makes the change to save under this name");
  add(
    program,
    "guide <words...>",
    "add a line of guidance to the plan, word for word",
    () => import("./commands/guide.js"),
  )
    .option("--by <name>", "whose words they are (default: git's user.name)")
    .option("--overrides <check>", "the owner overrules this check with these words");
  add(program, "approve", "the owner's signature", () => import("./commands/approve.js")).option(
    "--yes",
    "sign without being asked",
  );
  add(program, "list", "each plan, with its state and its result", () => import("./commands/list.js"));
  add(program, "close", "end a plan, so that `setup done` skips it", () => import("./commands/close.js"))
    .option("--guard", "have `setup done --live` keep the winner's gain")
    .option("--yes", "close a plan that is not signed, without being asked");
  add(
    program,
    "install",
    "write the skill that points an agent at `setup begin`",
    () => import("./commands/install.js"),
  );
  add(program, "mcp", "serve the wizard to an agent host over stdio", () => import("./commands/mcp.js"));

  program.commandsGroup("The night:");
  add(program, "run", "run a signed plan, or go on with it", () => import("./commands/run.js"))
    .option("--yes", "start without being asked")
    .option("--past-bar", "go on after the bar is reached")
    .option("--attempts <n>", "stop when the ledger holds this many", whole);
  add(program, "rehearse", "see that the worker starts and can edit", () => import("./commands/rehearse.js"));
  add(program, "status", "where the search stands", () => import("./commands/status.js"));
  add(program, "report", "the morning report, as Markdown", () => import("./commands/report.js"))
    .option("--html <file>", "write it as one offline page")
    .option("--watch", "keep that page current until the search stops")
    .option("--pr", "print the body of a pull request for the result")
    .option("--branch <name>", "with --pr: the branch that it is for");
  for (const ruling of [
    add(program, "reject", "take a result away, with all that was built on it", () => import("./commands/reject.js")),
    add(program, "accept", "clear an attempt that the audit held back", () => import("./commands/accept.js")),
  ])
    ruling
      .argument("<attempt>", "its number", whole)
      .argument("[why...]", "your reason, for the report and for later workers");
  add(program, "promote", "make a branch at an attempt", () => import("./commands/promote.js"))
    .argument("<attempt>", "its number, or best", (value) => (value === "best" ? value : whole(value)))
    .option("--squash", "as one commit, whose message has the evidence")
    .option("--minimal", "as --squash, less each hunk that gains nothing")
    .option("--scorings <n>", "the most that --minimal spends on choosing hunks (default: 200)", whole)
    .option("--branch <name>", "the branch's name (default: holdshort/<plan>-<attempt>)");

  program.commandsGroup("More: other engines, specs, screening, your own briefs:");
  add(program, "export", "write a proven plan for another engine", () => import("./commands/export.js"))
    .requiredOption("--to <engine>", "crux, pi or program")
    .option("--out <folder>", "where the files go");
  add(program, "import <file>", "turn a crux plan into one of ours", () => import("./commands/import.js"));

  const spec = program.command("spec").description("pass-or-fail problems, as XROS specs: check, run");
  add(spec, "check <file>", "validate a spec offline", () => import("./commands/spec-check.js"));
  add(
    spec,
    "run <file>",
    "search for a candidate that the spec's oracle passes",
    () => import("./commands/spec-run.js"),
  )
    .option("--yes", "start, and run the oracle, without being asked")
    .option("--worker <agent>", 'as "claude opus high" (default: claude, with the spec\'s model)')
    .option("--worker-command <command>", "any shell command that reads its prompt from stdin")
    .option("--skeptic <agent>", "likewise (default: the worker)")
    .option("--skeptic-command <command>", "likewise");

  const agent = program.command("agent").description("exams for workers and skeptics: screen, list");
  add(
    agent,
    "screen [host] [model] [effort]",
    "put an agent through a short exam",
    () => import("./commands/agent-screen.js"),
  )
    .requiredOption("--role <role>", "worker or skeptic")
    .option("--command <command>", "instead of a host, any shell command that reads its prompt from stdin")
    .option("--seed <seed>", "replay an earlier exam")
    .addHelpText(
      "after",
      "\nWith --plan, alone or with a file, the agent is tried on your own plan instead of the exam.",
    )
    .option("--yes", "start without being asked");
  add(agent, "list", "show the scorecard", () => import("./commands/agent-list.js"));

  const brief = program.command("brief").description("write a brief of your own: new, lint");
  add(brief, "new <file>", "write a small working brief", () => import("./commands/brief-new.js"));
  add(
    brief,
    "lint <file>",
    "report a brief's faults by line, and each page's size",
    () => import("./commands/brief-lint.js"),
  ).addOption(setOption());
  return program;
}
