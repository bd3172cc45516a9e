import { barHeadroom } from "./bar-headroom.js";
import { barNoise } from "./bar-noise.js";
import { baselineFresh } from "./baseline-fresh.js";
import { baselineScored } from "./baseline-scored.js";
import type { Check } from "./check.js";
import { checkGrammar } from "./check-grammar.js";
import { control } from "./control.js";
import { controlsHold } from "./controls-hold.js";
import { depends } from "./depends.js";
import { discriminates } from "./discriminates.js";
import { editable } from "./editable.js";
import { goal } from "./goal.js";
import { guidance } from "./guidance.js";
import { hidden } from "./hidden.js";
import { holdout } from "./holdout.js";
import { noFreeWin } from "./no-free-win.js";
import { nullCheck } from "./null.js";
import { nullTested } from "./null-tested.js";
import { objective } from "./objective.js";
import { objectiveBar } from "./objective-bar.js";
import { objectiveOp } from "./objective-op.js";
import { objectiveSource } from "./objective-source.js";
import { placeholders } from "./placeholders.js";
import { probesCaught } from "./probes-caught.js";
import { probesTried } from "./probes-tried.js";
import { question } from "./question.js";
import { repo } from "./repo.js";
import { review } from "./review.js";
import { scenario } from "./scenario.js";
import { scoreMoves } from "./score-moves.js";
import { scorer } from "./scorer.js";
import { scorerFrozen } from "./scorer-frozen.js";
import { scorerResponds } from "./scorer-responds.js";
import { settings } from "./settings.js";
import { share } from "./share.js";

/** The checks that a page of the wizard may name. The brief says which page has which. */
export const PAGE_CHECKS: readonly Check[] = [
  barHeadroom,
  barNoise,
  baselineFresh,
  baselineScored,
  checkGrammar,
  control,
  controlsHold,
  depends,
  discriminates,
  editable,
  goal,
  guidance,
  hidden,
  holdout,
  noFreeWin,
  nullCheck,
  nullTested,
  objective,
  objectiveBar,
  objectiveOp,
  objectiveSource,
  placeholders,
  probesCaught,
  probesTried,
  question,
  repo,
  review,
  scenario,
  scoreMoves,
  scorer,
  scorerFrozen,
  scorerResponds,
  settings,
  share,
];

export const findCheck = (id: unknown): Check | undefined => PAGE_CHECKS.find((check) => check.id === id);
