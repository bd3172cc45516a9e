import type { Options } from "../core/options.js";
import type { CheckKind } from "./kinds/kind.js";

/** What `begin`, `step` and `done` take, besides what every command does. */
export interface BriefOptions extends Options {
  /** A team's own brief, to follow instead of the plan wizard. */
  brief?: string;
  /** The values of the brief's parameters: by name, or as a list of `name=value`. */
  set?: Readonly<Record<string, string>> | readonly string[];
  /** Kinds of check that the brief may declare, besides the built-in ones. */
  kinds?: readonly CheckKind[];
}
