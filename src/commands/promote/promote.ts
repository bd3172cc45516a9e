import { diagnoseAll, type Finding, type Findings, warning } from "../../core/diagnostic.js";
import { usageFault } from "../../core/fault.js";
import { shellWord } from "../../core/format-command.js";
import { command, say } from "../../core/message.js";
import type { Options } from "../../core/options.js";
import type { Result } from "../../core/result.js";
import { count, paragraphs, quote } from "../../core/wording.js";
import { tryGit } from "../../git/git.js";
import { planName, requireAttempt, requireHistory } from "../../search/ledger/ledger-file.js";
import type { Trimming } from "../../search/promote/minimal.js";
import { doubtAbout, requireBest } from "../../search/promote/result.js";
import { commitSquash } from "../../search/promote/squash.js";
import { showAttempts } from "../../search/promote/without.js";
import { lacksCommit } from "../../search/report/show-diff.js";
import { resolvePath } from "../../store/files.js";
import { planOf } from "../../wizard/plan-file.js";
import { withPlan } from "../shared/with-plan.js";
import { type Cuts, cutDown } from "./cut-down.js";

export interface PromoteOptions extends Options, Cuts {
  /** Its number, or `best` for the search's result. */
  attempt: number | "best";
  branch?: string;
  /** Make one commit on the base, whose message has the evidence. */
  squash?: boolean;
}

export interface PromoteData {
  branch: string;
  commit: string;
  /** The commit's message, with `squash`, `minimal` or `without`. */
  message?: string;
  minimal?: Trimming;
}

function checkOptions({ attempt, without, minimal, scorings }: PromoteOptions): void {
  if (attempt !== "best" && !Number.isInteger(attempt))
    throw usageFault("An attempt is named by its number, or by `best`.", say`${command("status")} lists them.`);
  if (without && !(without.length > 0 && without.every(Number.isInteger)))
    throw usageFault("`--without` takes attempts by their numbers.", "Write `--without 2`, or `--without 2,5`.");
  if (scorings === undefined) return;
  if (!minimal) throw usageFault("`--scorings` limits `--minimal`, which was not given.", "Add it, or leave both out.");
  if (!Number.isInteger(scorings) || scorings < 2)
    throw usageFault("`--scorings` must be a whole number, 2 or more.", "Leave it out for the default.");
}

const notMade = (why: string, fix = "Choose a free name with `--branch`.") =>
  usageFault(`The branch was not made. ${why}`, fix);

/** Checks that the branch can be made before `--minimal` spends hours on it. */
async function requireMakeable(folder: string, branch: string, commit: string): Promise<void> {
  const passes = async (...args: string[]) => (await tryGit(folder, args)).ok;
  if (!(await passes("check-ref-format", "--branch", branch))) throw notMade(`${quote(branch)} is not a valid name.`);
  if (await passes("show-ref", "--verify", `refs/heads/${branch}`)) throw notMade(`${quote(branch)} already exists.`);
  if (!(await passes("cat-file", "-e", commit))) throw notMade(lacksCommit(commit), "Or run this in that clone.");
}

function trimmingFindings({ failed, unsettled }: Trimming): Finding[] {
  if (failed) return [warning(`The whole change was kept. ${failed}`, "Nothing: the whole is as the report says.")];
  if (unsettled === 0) return [];
  const message = `The scorings settled nothing about ${count(unsettled, "hunk")}, which the commit keeps.`;
  return [warning(message, "If they ran out, try again with more `--scorings` and another `--branch`.")];
}

/** Warns when HEAD lacks the search's base, as when a second night starts from the first one's result. */
async function unmergedBase(folder: string, base: string): Promise<Finding[]> {
  const ahead = Number((await tryGit(folder, ["rev-list", "--count", base, "^HEAD", "--"])).stdout);
  const message = `The search's base has ${count(ahead, "commit")} that your HEAD lacks, so the branch has more than this one.`;
  return ahead > 0 ? [warning(message, "Merge the base first, or let the pull request hold it too.")] : [];
}

/** Makes a branch with an attempt's change. It never moves a branch that exists, edits the checkout, or pushes. */
export function promote(options: PromoteOptions): Promise<Result<PromoteData>> {
  return withPlan<PromoteData>("promote", options, async (file) => {
    checkOptions(options);
    const history = requireHistory(file);
    const attempt = requireAttempt(history, options.attempt === "best" ? requireBest(history).n : options.attempt);
    const { n, commit: whole, reason } = attempt;
    if (!whole) throw usageFault(`Attempt ${n} left no commit. ${reason}`, say`${command("status")} lists the others.`);
    const folder = resolvePath(file.root, planOf(file).settings.repo);
    const { without, minimal } = options;
    const cuts = `${without ? `-without-${without.join("-")}` : ""}${minimal ? "-minimal" : ""}`;
    const form = cuts || (options.squash ? "-squashed" : "");
    const branch = options.branch ?? `holdshort/${planName(file)}-${n}${form}`;
    await requireMakeable(folder, branch, whole);

    const { trimming, part } = cuts ? await cutDown(file, history, n, options) : {};
    const squash = { history, n, whole, tree: whole, without, ...part };
    const { commit, message } = form ? await commitSquash(folder, squash) : { commit: whole, message: undefined };
    const made = await tryGit(folder, ["branch", "--no-track", "--", branch, commit]);
    if (!made.ok) throw notMade(`${made.stderr}${form && `\nThe commit is ${commit}.`}`);

    const isResult = n === history.best?.n || without;
    const isUnconfirmed =
      (options.attempt === "best" || (form && attempt.status === "improved")) && !squash.history.finals.has(n);
    const doubt = isUnconfirmed
      ? "It is not yet confirmed against the base."
      : doubtAbout(squash.history, requireAttempt(squash.history, n));
    const findings: Findings = [
      doubt && warning(`Attempt ${n} is no proven gain. ${doubt}`, "Read it with care before you use it."),
      trimming && trimmingFindings(trimming),
      form && (await unmergedBase(folder, history.start.commit)),
    ];
    const where = form
      ? `has attempt ${n}${without ? ` without ${showAttempts(without)},` : ""} as one commit`
      : `is at attempt ${n}`;
    const request = `${file.formatCommand("report --pr")} --branch ${shellWord(branch)} | gh pr create --head ${shellWord(branch)} --title ${shellWord(message?.split("\n")[0] ?? "")} --body-file -`;
    return {
      data: { branch, commit, ...(message && { message }), ...(trimming && { minimal: trimming }) },
      diagnostics: diagnoseAll("promote", findings),
      before: paragraphs(
        message?.replace(/^(?=.)/gm, "    "),
        trimming?.leftOut.length === 0 &&
          !trimming.failed &&
          `Nothing was left out of its ${count(trimming.hunks, "hunk")}.`,
        `The branch ${branch} ${where}, ${commit.slice(0, 7)}. Your checkout is as it was.`,
      ),
      after:
        form && isResult
          ? `Nothing was pushed. Once you have pushed it, this opens a pull request:\n${request}`
          : undefined,
    };
  });
}
