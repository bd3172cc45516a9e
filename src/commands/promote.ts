import { diagnose, warning } from "../core/diagnostic.js";
import { usageFault } from "../core/fault.js";
import { command, say } from "../core/message.js";
import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";
import { tryGit } from "../git/git.js";
import { isValid } from "../search/history.js";
import { planName, requireAttempt, requireHistory } from "../search/ledger-file.js";
import { resolvePath } from "../store/files.js";
import { planOf } from "../wizard/plan-file.js";
import { withPlan } from "./with-plan.js";

export interface PromoteOptions extends Options {
  attempt: number;
  branch?: string;
}

/** Makes a branch at an attempt's commit, and nothing else. It never moves a branch that exists. */
export function promote(options: PromoteOptions): Promise<Result<{ branch: string; commit: string }>> {
  return withPlan("promote", options, async (file) => {
    const history = requireHistory(file);
    const attempt = requireAttempt(history, options.attempt);
    const { n, commit, status, reason } = attempt;
    if (!commit)
      throw usageFault(`Attempt ${n} left no commit. ${reason}`, say`${command("status")} lists the others.`);
    const branch = options.branch ?? `holdshort/${planName(file)}-${n}`;
    const made = await tryGit(resolvePath(file.root, planOf(file).settings.repo), [
      "branch",
      "--no-track",
      "--",
      branch,
      commit,
    ]);
    if (!made.ok)
      throw usageFault(
        `The branch was not made. ${made.stderr}`,
        "Choose a free name with `--branch`, in the clone where the search ran.",
      );
    const final = isValid(attempt) ? history.finals.get(n) : undefined;
    const doubt = final ? !final.confirmed && final.reason : status !== "improved" && `It is ${status}. ${reason}`;
    return {
      data: { branch, commit },
      diagnostics: doubt
        ? [
            diagnose(
              "promote",
              warning(`Attempt ${n} is no proven gain. ${doubt}`, "Read it with care before you use it."),
            ),
          ]
        : [],
      before: `The branch ${branch} is at attempt ${n}, ${commit.slice(0, 7)}. Your checkout is as it was.`,
    };
  });
}
