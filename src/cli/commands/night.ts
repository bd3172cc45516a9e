import type { RunOptions } from "../../commands/run/run.js";
import { add, caller, type Program, whole } from "../declare.js";

async function runWithStatusLine({ detach, ...options }: RunOptions & { detach?: boolean }) {
  // With no terminal, nobody has hung up. Node undoes what `nohup` arranged.
  if (!process.stdout.isTTY && !process.stderr.isTTY) process.removeAllListeners("SIGHUP").on("SIGHUP", () => {});
  if (detach) return (await import("../detach.js")).runDetached(options);
  const { run } = await import("../../commands/run/run.js");
  const { clear, ...progress } = (await import("../status-line.js")).liveProgress();
  return run({ ...options, ...progress }).finally(clear);
}

export function addNightCommands(program: Program): void {
  const call = caller(program);

  add(program, "run", "run a signed plan, or go on with it", "run", "run --yes --attempts 5")
    .option("--yes", "start without being asked")
    .option("--detach", "go on in the background, with a log")
    .option("--past-bar", "go on after the bar is reached")
    .option("--attempts <n>", "stop when the ledger holds this many", whole)
    .action((flags) => call(runWithStatusLine, flags));

  add(program, "try", "judge the files in this folder as an attempt", "try", 'try --keep "a smaller table"')
    .option("--keep <note>", "make them a real attempt, and say what you changed")
    .action(async (flags) => call((await import("../../commands/try/try.js")).tryChange, flags));

  add(program, "rehearse", "see that the agents start and can work", "rehearse").action(async (flags) =>
    call((await import("../../commands/rehearse.js")).rehearse, flags),
  );

  add(program, "status", "where the search stands", "status --json").action(async (flags) =>
    call((await import("../../commands/status.js")).status, flags),
  );

  add(program, "stop", "let the attempts under way finish, and end the search", "stop").action(async (flags) =>
    call((await import("../../commands/stop.js")).stop, flags),
  );

  add(program, "report", "the morning report, as Markdown", "report", "report --html night.html --watch")
    .option("--html <file>", "write it as one offline page")
    .option("--watch", "keep that page current until the search stops")
    .option("--pr", "print the body of a pull request for the result")
    .option("--branch <name>", "with --pr: the branch that it is for")
    .action(async (flags) => call((await import("../../commands/report/report.js")).report, flags));

  const addRuling = (name: "reject" | "accept", summary: string, example: string) =>
    add(program, name, summary, example)
      .argument("<attempt>", "its number", whole)
      .argument("[why...]", "your reason, for the report and for later workers")
      .action(async (attempt, why, flags) =>
        call((await import("../../commands/rule-on.js"))[name], { attempt, why: why.join(" "), ...flags }),
      );
  addRuling("reject", "take a result away, with all that was built on it", 'reject 7 "It drops refunds."');
  addRuling(
    "accept",
    "allow an attempt that the audit or the comparison held back",
    'accept 7 "It only reads its own cache."',
  );

  add(program, "promote", "make a branch at an attempt", "promote best --squash", "promote best --without 2")
    .argument("<attempt>", "its number, or best", (value) => (value === "best" ? value : whole(value)))
    .option("--squash", "as one commit, whose message has the evidence")
    .option("--minimal", "as --squash, less each hunk that gains nothing")
    .option("--without <attempts>", "as --squash, less these steps of its lineage, as in 2 or 2,5", (list) =>
      list.split(/\s*,\s*/).map(whole),
    )
    .option("--scorings <n>", "the most that --minimal spends on choosing hunks (default: 200)", whole)
    .option("--branch <name>", "the branch's name (default: holdshort/<plan>-<attempt>)")
    .action(async (attempt, flags) =>
      call((await import("../../commands/promote/promote.js")).promote, { attempt, ...flags }),
    );
}
