import type { Caller } from "../core/caller.js";
import type { Problem } from "../core/diagnostic.js";
import type { Fault } from "../core/fault.js";
import type { FormatCommand } from "../core/format-command.js";
import type { Message } from "../core/message.js";
import type { Brief } from "./brief.js";
import type { Step, Verdict } from "./gate.js";

/** What `setup done` may be asked for, beyond the pages. */
export interface Demands extends Caller {
  /** Score the base again, or run a brief's commands. */
  live?: boolean;
  /** Demand a current signature. */
  approved?: boolean;
  /** Demand a fresh record of the probes, with a cheat of the plan's own. */
  probed?: boolean;
}

export interface Handoff {
  /** Today's score: the mean of the baseline's repeats, and their standard deviation. */
  today: { address: string; score: number; deviation: number; repeats: number; unit?: string };
  /** `written` is how the plan gives it, such as `0.8 * base`. */
  bar: { score: number; direction: "min" | "max"; written: string };
  warnings: string[];
  signed: boolean;
  /** What the owner, and nobody else, does next. */
  owner: { action: string; command: string };
}

/** Whether a set-up is finished. */
export interface Proof {
  steps: Step[];
  diagnostics: Problem[];
  /** The command that mends the first problem, if one does. */
  next: string | null;
  /** The outcome in a line or two. Absent for a set-up that was skipped. */
  summary?: Message;
  skipped?: "closed" | "draft";
  /** What the owner is to be told, as data. Only a plan that has passed has one. */
  handoff?: Handoff;
  /** The stop conditions as they are printed, where they depend on what was proven. */
  closing?: string;
}

/** A brief over the files that it is about: the built-in wizard over one plan, or a team's own brief over a folder. */
export interface Guide {
  brief: Brief;
  /** The plan, or the team's brief, as it is shown. */
  path: string;
  formatCommand: FormatCommand;
  /** For a team's own brief: puts the values of its parameters into a text. */
  fill?(text: string): string;
  /** What `begin` prints in place of the preamble, where the page leaves no room for that. */
  reminder?: string;
  /** Writes whatever is missing of the skeleton, and says in a sentence what it did. */
  laySkeleton(): Promise<string>;
  /** Where each page stands. It runs nothing of the user's. Given a `page`, it may leave out the others' warnings. */
  judgePages(page?: string | number): Promise<Verdict>;
  prove(demands: Demands): Promise<Proof>;
}

/** Where guides come from. `missing` says why there is nothing to judge yet, and which command starts it. */
export interface GuideFinder {
  /** The one that `begin` resumes or starts. */
  toBegin(id: string | undefined): Guide;
  /** The one that `step` serves. */
  current(): { guide: Guide; missing?: Fault };
  /** Those that `done` proves. With `below`, those of the packages below too. */
  all(below?: boolean): Promise<{ guides: Guide[]; missing?: Fault }>;
}
