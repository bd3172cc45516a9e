import { type Call, callAgent, inEmptyFolder } from "../../agents/call.js";
import type { Sandbox } from "../../exec/find-sandbox.js";
import type { SandboxPolicy } from "../../exec/sandbox-runner.js";
import { splitLines } from "../../formats/lines.js";
import type { Matcher } from "../../formats/paths.js";
import type { Agents } from "../../plan/agent-name.js";
import { isFunctionScorer } from "../../scoring/calls/named-function.js";
import type { ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { workspaceEnvironment } from "../../scoring/run/run-scorer.js";
import type { ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { agentPolicy } from "../../scoring/sandbox/policies.js";
import { SealedHistory } from "../../workspace/sealed-history.js";
import { keepCommit, writePatch } from "../../workspace/snapshot.js";
import { removeFolder } from "../../workspace/work-folder.js";
import { describeDropped } from "../ledger/paths.js";
import type { Outlook, Place, Saved, Skeptic, Task, TryOut, Worker } from "../ports.js";
import { hasEdits, sortChanges } from "./changes.js";
import { heldOutFiles } from "./held-out-files.js";
import { answeringTries } from "./try-desk.js";

export const workerPolicy = (
  { sandbox, scorerSetup, workspace }: ScoringWorkspace,
  scratch: string,
): SandboxPolicy | undefined =>
  sandbox && agentPolicy(sandbox, scorerSetup, { home: workspace.home, writable: [workspace.top, scratch] });

/** Has a workspace's changes tried, and leaves its files as they are. */
export async function tryFiles(scoring: ScoringWorkspace, parent: string, tryOut: TryOut): Promise<Outlook> {
  const { paths, dropped, offence } = await sortChanges(scoring, tryOut.scorersWrites, { keepsStrays: true });
  if (offence) return { status: "discarded", reason: offence };
  const outlook: Outlook =
    paths.length > 0
      ? await tryOut.judge(await writePatch(scoring.workspace, parent, paths))
      : { status: "failed", reason: "No editable file has changed." };
  return { ...outlook, reason: `${outlook.reason} ${describeDropped(dropped)}`.trim() };
}

/** Commits a workspace's changes into the owner's repository. */
export async function saveChanges(
  scoring: ScoringWorkspace,
  { parent, ref, message }: Place,
  scorersWrites: () => Promise<Matcher>,
): Promise<Saved> {
  const { workspace } = scoring;
  const { paths, ...sorted } = await sortChanges(scoring, scorersWrites);
  if (paths.length === 0) return sorted;
  const files = paths.filter((path) => !path.endsWith("/"));
  const commit = await keepCommit(workspace, parent, files, ref, message);
  return { ...sorted, commit, tree: (await workspace.git(["rev-parse", `${commit}^{tree}`])).trim() };
}

export function workerIn(scoring: ScoringWorkspace, agents: Agents): Worker {
  const { workspace, options } = scoring;
  const profiles = new Map<string, string[]>();
  let sealed: SealedHistory | undefined;
  /** Puts the workspace at a commit, with a branch for each earlier attempt. */
  const enter = async (commit: string, earlier: Task["earlier"] = new Map()) => {
    await scoring.reset(commit);
    if (scoring.scorerSetup.settings.holdout) sealed ??= new SealedHistory(workspace, await heldOutFiles(scoring));
    await sealed?.lend(commit);
    const branches = new Map<string, string>();
    // A ledger that came from another clone names commits that this one may lack.
    const here =
      earlier.size > 0 ? await workspace.git(["rev-list", "--no-walk", "--ignore-missing", ...earlier.values()]) : "";
    for (const [n, made] of earlier)
      if (here.includes(made)) branches.set(`attempt-${n}`, (await sealed?.copyOf(made)) ?? made);
    workspace.lendBranches(branches);
  };
  return {
    agents,
    async profile(commit) {
      const { scorer } = scoring.scorerSetup.settings;
      if (isFunctionScorer(scorer) && !profiles.has(commit)) {
        const { run, failure } = await scoring.score(commit, { command: `${scorer} --profile` });
        profiles.set(commit, failure ? [] : splitLines(run.stdout).filter(Boolean));
      }
      return profiles.get(commit) ?? [];
    },
    async work(agent, commit, { n, earlier, tryOut, ...task }) {
      await enter(commit, earlier);
      const scratch = workspace.scratch();
      const env = {
        ...workspaceEnvironment(scratch),
        ...scoring.environment(),
        HOLDSHORT_ATTEMPT: `${n}`,
        HOLDSHORT_ROLE: "worker",
      };
      const call: Call = {
        ...task,
        mcp: scoring.scorerSetup.settings.mcp,
        cwd: workspace.folder,
        env,
        policy: workerPolicy(scoring, scratch),
      };
      const work = () => callAgent(agent, { ...call, signal: options.signal });
      const answered = tryOut ? answeringTries(workspace, () => tryFiles(scoring, commit, tryOut), work) : work();
      return answered.finally(() => removeFolder(scratch));
    },
    hasEdits: () => hasEdits(scoring),
    save: (where, scorersWrites) => saveChanges(scoring, where, scorersWrites),
    close: () => scoring.close(),
  };
}

export const skepticFor = (scorerSetup: ScorerSetup, sandbox: Sandbox | undefined, agents: Agents): Skeptic => ({
  agents,
  vote: (agent, seat, { n, ...task }, signal) =>
    inEmptyFolder((cwd) => {
      const env = { HOLDSHORT_ATTEMPT: `${n}`, HOLDSHORT_ROLE: "skeptic", HOLDSHORT_SKEPTIC: `${seat}` };
      const policy = sandbox && agentPolicy(sandbox, scorerSetup, { home: cwd, writable: [cwd] });
      return callAgent(agent, { ...task, mcp: scorerSetup.settings.mcp, cwd, env, policy, signal });
    }),
});
