import type { Sandbox } from "../../exec/find-sandbox.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { ScorerSetup } from "../inputs/scorer-setup.js";
import type { PrepareOptions } from "./prepare.js";
import type { Score } from "./score.js";

/** As much of a scoring workspace as it takes to find out why a run failed there. */
export interface Scoring {
  scorerSetup: ScorerSetup;
  workspace: Workspace;
  options: PrepareOptions;
  sandbox: Sandbox | undefined;
  reset(): Promise<void>;
  build(): Promise<unknown>;
  score(commit?: string, call?: { test?: boolean }): Promise<Score>;
}
