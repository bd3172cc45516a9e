import { type Call, callAgent, inEmptyFolder } from "../../agents/call.js";
import type { SandboxPolicy } from "../../exec/sandbox-runner.js";
import { splitLines } from "../../formats/lines.js";
import type { Agent } from "../../plan/agent-name.js";
import { isFunctionScorer } from "../../scoring/calls/named-function.js";
import type { ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { workspaceEnvironment } from "../../scoring/run/run-scorer.js";
import type { ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { agentPolicy } from "../../scoring/sandbox/policies.js";
import type { Sandbox } from "../../scoring/sandbox/sandbox.js";
import { SealedHistory } from "../../workspace/sealed-history.js";
import { keepCommit } from "../../workspace/snapshot.js";
import { removeFolder } from "../../workspace/work-folder.js";
import type { Skeptic, Task, Worker } from "../ports.js";
import { hasEdits, sortChanges } from "./changes.js";
import { heldOutFiles } from "./held-out-files.js";

export const workerPolicy = (
  { sandbox, scorerSetup, workspace }: ScoringWorkspace,
  scratch: string,
): SandboxPolicy | undefined =>
  sandbox && agentPolicy(sandbox, scorerSetup, { home: workspace.home, writable: [workspace.top, scratch] });

export function workerIn(scoring: ScoringWorkspace, agent: Agent): Worker {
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
    agent,
    async profile(commit) {
      const { scorer } = scoring.scorerSetup.settings;
      if (isFunctionScorer(scorer) && !profiles.has(commit)) {
        const { run, failure } = await scoring.score(commit, { command: `${scorer} --profile` });
        profiles.set(commit, failure ? [] : splitLines(run.stdout).filter(Boolean));
      }
      return profiles.get(commit) ?? [];
    },
    async work(commit, { n, earlier, ...task }) {
      await enter(commit, earlier);
      const scratch = workspace.scratch();
      const env = {
        ...workspaceEnvironment(scratch),
        ...scoring.environment(),
        HOLDSHORT_ATTEMPT: `${n}`,
        HOLDSHORT_ROLE: "worker",
      };
      const call: Call = { ...task, cwd: workspace.folder, env, policy: workerPolicy(scoring, scratch) };
      return callAgent(agent, { ...call, signal: options.signal }).finally(() => removeFolder(scratch));
    },
    hasEdits: () => hasEdits(scoring),
    async save({ parent, ref, message }, scorersWrites) {
      const { paths, ...sorted } = await sortChanges(scoring, scorersWrites);
      if (paths.length === 0) return sorted;
      const files = paths.filter((path) => !path.endsWith("/"));
      const commit = await keepCommit(workspace, parent, files, ref, message);
      return { ...sorted, commit, tree: (await workspace.git(["rev-parse", `${commit}^{tree}`])).trim() };
    },
    close: () => scoring.close(),
  };
}

export const skepticFor = (scorerSetup: ScorerSetup, sandbox: Sandbox | undefined, agent: Agent): Skeptic => ({
  agent,
  vote: (seat, { n, ...task }, signal) =>
    inEmptyFolder((cwd) => {
      const env = { HOLDSHORT_ATTEMPT: `${n}`, HOLDSHORT_ROLE: "skeptic", HOLDSHORT_SKEPTIC: `${seat}` };
      const policy = sandbox && agentPolicy(sandbox, scorerSetup, { home: cwd, writable: [cwd] });
      return callAgent(agent, { ...task, cwd, env, policy, signal });
    }),
});
