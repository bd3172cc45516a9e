import { Command } from "@commander-js/extra-typings";
import { addFunctionCommands } from "./commands/function.js";
import { addMoreCommands, withBarePlan } from "./commands/more.js";
import { addNightCommands } from "./commands/night.js";
import { addWizardCommands } from "./commands/wizard.js";
import { examples, type Program, withGlobalFlags } from "./declare.js";
import { addHelpCommand } from "./help.js";
import { write } from "./write.js";

const DESCRIPTION = `Start in the repository that you want to improve:
  holdshort init          if you are a person at a terminal
  holdshort setup begin   if you are an agent

Set up an overnight search for a better number, one page at a time, and prove that the plan is sound.`;

/** Declares every command. The code of one is loaded only when it runs. */
export function buildProgram(version: string): Program {
  const top = new Command("holdshort")
    .description(DESCRIPTION)
    .version(version)
    .addHelpText("after", examples("init", "run", "report", "help setup done"))
    .exitOverride()
    .configureOutput({
      outputError: () => {},
      writeOut: (text) => write("stdout", text),
      writeErr: (text) => write("stderr", text),
    })
    .configureHelp({ showGlobalOptions: true });
  const program = withGlobalFlags(top);
  const parseOptions = program.parseOptions.bind(program);
  program.parseOptions = (args) => parseOptions(withBarePlan(args));

  addWizardCommands(program.commandsGroup("The wizard:"), version);
  addNightCommands(program.commandsGroup("The night:"));
  addMoreCommands(program.commandsGroup("More: other engines, specs, screening, your own briefs:"));
  addFunctionCommands(program);
  addHelpCommand(program.commandsGroup("Help:"), "help setup done");
  return program;
}
