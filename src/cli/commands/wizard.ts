import { Option } from "@commander-js/extra-typings";
import type { InitOptions } from "../../commands/init/init.js";
import type { ScorerKind } from "../../commands/scorer-template.js";
import type { RoleName } from "../../commands/setup/role.js";
import type { Options } from "../../core/options.js";
import type { EngineName } from "../../engines/all.js";
import { add, caller, oneOf, type Program, setOption, whole } from "../declare.js";
import { addHelpCommand } from "../help.js";

const commaList = (value: string) => value.split(",");
const briefOption = () => new Option("--brief <file>", "follow a team's own brief instead of the plan wizard");

function addSetupCommands(program: Program): void {
  const call = caller(program);
  const setup = add(program, "setup", "the pages and their proof: begin, step, done, role", "setup begin");

  add(
    setup,
    "begin [id]",
    "start a plan, or resume the open one at its current page",
    "setup begin --function text.py:wrap",
    "setup begin q2 --from q1",
  )
    .option("--function <file:name>", "write a whole draft that makes this function faster")
    .option("--calls <command>", "with --function: what calls it (default: the tests)")
    .option("--from <plan>", "start at the result of an earlier plan, with its harness and its dead ends")
    .addOption(briefOption())
    .addOption(setOption())
    .action(async (id, flags) => call((await import("../../commands/setup/begin.js")).begin, { id, ...flags }));

  add(setup, "step [step]", "print one page, by number or id (default: the current one)", "setup step harness")
    .addOption(briefOption())
    .addOption(setOption())
    .action(async (step, flags) => call((await import("../../commands/setup/step.js")).step, { step, ...flags }));

  add(setup, "done", "prove from the files on disk that the set-up is finished", "setup done --live --approved")
    .option("--live", "also score the base again")
    .option("--probed", "also demand that a cheat of the plan's own was tried")
    .option("--all", "also prove the committed plans in the packages below")
    .option("--allow-none", "pass where there is no plan")
    .option("--approved", "also demand the owner's current signature")
    .addOption(
      new Option("--format <format>", "how to print the result").choices(["text", "json", "github", "junit", "hook"]),
    )
    .addOption(briefOption())
    .addOption(setOption())
    .action(async ({ format, ...flags }) => {
      const isHook = format === "hook" && !program.opts().json;
      if (isHook && (await (await import("../formats/hook.js")).mayStop())) return;
      await call((await import("../../commands/setup/done.js")).done, flags, format);
    });

  add(setup, "role", "print the prompt for a fresh reviewer: null, checks, design or cheat", "setup role design")
    .argument("<role>", "", oneOf<RoleName>)
    .option("--addresses <a,b>", "for checks: the scorer's addresses, as `score` prints them", commaList)
    .action(async (role, flags) => call((await import("../../commands/setup/role.js")).role, { role, ...flags }));

  addHelpCommand(setup, "setup help done");
}

async function initOnTerminal(options: InitOptions) {
  const { init } = await import("../../commands/init/init.js");
  if (!process.stdin.isTTY || !process.stderr.isTTY) return init(options);
  const { terminalPrompter } = await import("../terminal-prompter.js");
  return init({ ...options, prompter: terminalPrompter(options.signal) });
}

export function addWizardCommands(program: Program, version: string): void {
  const call = caller(program);
  addSetupCommands(program);

  add(program, "init [id]", "the same wizard as questions, for a person at a terminal", "init faster-parse").action(
    (id, flags) => call(initOnTerminal, { id, ...flags }),
  );

  add(program, "score", "run the scorer once on the base and list its addresses", "score", "score --here")
    .option("--here", "score the current folder instead, and apply the controls")
    .option("--to <engine>", "as --here, in the form of crux, pi or program", oneOf<EngineName>)
    .action(async ({ here, ...flags }) =>
      here || flags.to !== undefined
        ? call((await import("../../commands/score/here.js")).scoreHere, flags)
        : call((await import("../../commands/score/score.js")).score, {}),
    );

  add(program, "scorer", "print a hard-to-fool scorer to adapt: js, python, program or model", "scorer python")
    .argument("<kind>", "", oneOf<ScorerKind>)
    .option("--compare", "print a driver for the plan's `compare` instead")
    .action(async (language, flags) =>
      call((await import("../../commands/scorer-template.js")).scorerTemplate, { language, ...flags }),
    );

  add(program, "baseline", "measure the base, its noise and its response", "baseline --repeats 10")
    .option("--repeats <n>", "score the base exactly this often (3 or more)", whole)
    .action(async (flags) => call((await import("../../commands/baseline.js")).baseline, flags));

  add(program, "probe [name]", "try to fool the scorer, and record what happened", "probe cached --command ~/cheat.sh")
    .option("--command <command>", "a shell command that makes the change to save under this name")
    .action(async (name, flags) => call((await import("../../commands/probe.js")).probe, { name, ...flags }));

  add(program, "guide <words...>", "add a line of guidance to the plan, word for word", 'guide "Try an index first."')
    .option("--by <name>", "whose words they are (default: git's user.name)")
    .option("--overrides <check>", "the owner overrules this check with these words")
    .action(async (words, flags) =>
      call((await import("../../commands/guide.js")).guide, { text: words.join(" "), ...flags }),
    );

  add(program, "approve", "the owner's signature", "approve --plan auto/q1/plan.md")
    .option("--yes", "sign without being asked")
    .action(async (flags) => call((await import("../../commands/approve.js")).approve, flags));

  add(program, "list", "each plan, with its state and its result", "list --json").action(async (flags) =>
    call((await import("../../commands/list.js")).list, flags),
  );

  add(program, "close", "end a plan, so that `setup done` skips it", "close --guard")
    .option("--guard", "have `setup done --live` keep the winner's gain")
    .option("--yes", "close a plan that is not signed, without being asked")
    .action(async (flags) => call((await import("../../commands/close.js")).close, flags));

  add(program, "install", "write the skill that points an agent at `setup begin`", "install").action(async (flags) =>
    call((await import("../../commands/install.js")).install, flags),
  );

  add(program, "mcp", "serve the wizard to an agent host over stdio", "mcp").action(async (flags) => {
    const { serveMcp } = await import("../../mcp/server.js");
    await call(async (options: Options) => serveMcp(version, options), flags);
  });
}
