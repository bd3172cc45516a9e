import type { Findings } from "../../core/diagnostic.js";
import type { DigestVersion } from "../../core/digest.js";
import type { RepositoryProblem } from "../../git/repository.js";
import type { Plan } from "../../plan/plan.js";
import type { Reproduction } from "../../scoring/baseline/reproduce.js";
import type { ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import type { ScriptImport } from "../../scoring/inputs/script-imports.js";

/** All that a check may know. It is gathered beforehand, so that a check does no I/O. */
export interface Facts {
  plan: Plan;
  /** The skeleton's own words, which are no answer. */
  templateText: readonly string[];
  /** Absent when the repository could not be opened. */
  scorerSetup?: ScorerSetup;
  repositoryProblem?: RepositoryProblem;
  /** The `share` entries that are Python environments under some other name. */
  environments: readonly string[];
  /** The digests of the baseline's inputs as they are now. Gathered only when there is a record. */
  inputs?: Record<string, string>;
  /** The files that changed since the record, where the clone can tell. */
  changed?: readonly string[];
  /** Likewise outside `repo`, from the top of the checkout. */
  changedAbove?: readonly string[];
  /** Editable and scorer files that have changed on the branch since a pinned base. */
  leftBehind?: readonly string[];
  /** Editable and scorer files with uncommitted changes. */
  uncommitted: readonly string[];
  /** Present with `--live`. */
  reproduction?: Reproduction;
  /** Whether it is `run` that asks. */
  startsSearch?: boolean;
  /** Whether `--approved` was given. */
  demandsApproval?: boolean;
  /** A digest of each of the plan's own probes, by name. */
  patches?: ReadonlyMap<string, string>;
  /** The `hidden` entries that the base or its history holds. */
  committedHidden?: readonly string[];
  /** Whether `--probed` was given. */
  demandsProbes?: boolean;
  /** What the scorer's own scripts import from editable files. */
  imports?: readonly ScriptImport[];
  /** With `depends`: the files that those scripts import or name. A path may lead out of `repo`. */
  usedByScorer?: readonly ScriptImport[];
}

/** A check whose input is missing or in dispute says nothing, so that only causes are reported. */
export const WAITING = "waiting";

export interface Check {
  id: string;
  /** It waits until all of these hold. */
  needs?: readonly Check[];
  /** When this is false and no finding is an error, the check has proven nothing. */
  applies?(facts: Facts): boolean;
  /** It holds when no finding is an error. */
  judge(facts: Facts, holds: (check: Check) => boolean): Findings | typeof WAITING;
  /** Set if the owner may overrule the check. An override lapses when the value that this returns changes. */
  overrules?(facts: Facts, version: DigestVersion): unknown;
  /** Whether what is wrong now is beyond even that. */
  isFirm?(facts: Facts): boolean;
}
