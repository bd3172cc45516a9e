import type { Caller } from "./caller.js";

/** What every command takes. */
export interface Options extends Caller {
  /** The folder to work from. The default is the process's own. */
  cwd?: string;
  /** The plan file, when it should not be looked for. */
  plan?: string;
  /** How printed commands start. The default is `holdshort`. */
  program?: string;
}
