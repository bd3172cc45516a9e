import type { Caller } from "../../core/caller.js";

export interface Question {
  message: string;
  /** A line of help, shown with the question. */
  help?: string;
}

export interface Choice<Value> {
  value: Value;
  label: string;
  hint?: string;
}

/** A person at a terminal. Each question throws `Stopped` when they press Ctrl-C, and `WentBack` for Esc. */
export interface Prompter {
  /** `check` says why an answer cannot be used, and the question then stays open. */
  text(question: Question & { initial?: string; check?(answer: string): string | undefined }): Promise<string>;
  select<Value>(question: Question & { choices: Choice<Value>[]; initial?: Value }): Promise<Value>;
  several<Value>(question: Question & { choices: Choice<Value>[]; initial: Value[] }): Promise<Value[]>;
  confirm(question: Question & { initial: boolean }): Promise<boolean>;
  heading(text: string): void;
  tell(text: string, tone?: "bad"): void;
  /** Shows the progress of long work. */
  working<T>(work: (onProgress: Caller["onProgress"]) => Promise<T>): Promise<T>;
}

/** The person has left. All that they answered is in the plan. */
export class Stopped extends Error {}

/** The person wants the page before this one. */
export class WentBack extends Error {}
