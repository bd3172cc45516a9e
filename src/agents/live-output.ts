import { clip, oneLine } from "../core/wording.js";
import { masked } from "../exec/secrets.js";
import { systemClock } from "../exec/time.js";
import { objectsIn } from "../formats/json.js";
import { terminalText } from "../formats/terminal-output.js";
import type { Agent } from "../plan/agent-name.js";
import { HOSTS } from "./hosts.js";

const KEPT_CHARACTERS = 20_000;
/** A host that has waited this long for its provider is ended, so that we can say so, or turn to another. */
const STALL_SECONDS = 90;
/** Longer than the pause between a host's own tries, and shorter than a stall. */
const QUIET_SECONDS = 70;
const TELLING = /"(?:text|command|message|file_path|filePath|result)": ?("(?:[^"\\]|\\.)+")/g;

/** Follows what an agent prints as it works. */
export class LiveOutput {
  readonly #stall = new AbortController();
  readonly stalled: AbortSignal = this.#stall.signal;
  #stdout = "";
  /** What came on stderr since the last word on stdout. */
  #stderr = "";
  #waitingSince?: number;
  #heardAt = 0;
  readonly #ticker = setInterval(() => this.#look(), 1000).unref();

  constructor(readonly agent: Agent) {}

  readonly add = (stream: "stdout" | "stderr", chunk: Buffer): void => {
    if (stream === "stderr") this.#stderr = (this.#stderr + chunk).slice(-KEPT_CHARACTERS);
    else [this.#stdout, this.#stderr] = [(this.#stdout + chunk).slice(-KEPT_CHARACTERS), ""];
    this.#heardAt = systemClock.now();
  };

  /** Why a host is waiting for its provider, if it is. */
  get waitsFor(): string | undefined {
    const host = "host" in this.agent ? HOSTS[this.agent.host] : undefined;
    // An error that was not repeated is over, and the model may simply be thinking.
    if (!host?.waitsSilently && systemClock.now() - this.#heardAt > QUIET_SECONDS) return undefined;
    const why = host?.waitsFor?.(objectsIn(this.#stdout.trimEnd().split("\n").at(-1) ?? ""), this.#stderr);
    return why && masked(why);
  }

  /** The last thing that it said or did, on one line. Of a host's event, only the words are given. */
  get lastWords(): string {
    const lines = terminalText(masked(`${this.#stdout}\n${this.#stderr}`)).split("\n");
    const wordsOf = (line: string) =>
      line.startsWith("{") ? [...line.matchAll(TELLING)].at(-1)?.[1]?.slice(1, -1) : line.trim();
    return clip(oneLine(this.waitsFor ?? lines.map(wordsOf).findLast(Boolean) ?? ""), 200);
  }

  close(): void {
    clearInterval(this.#ticker);
  }

  #look(): void {
    const now = systemClock.now();
    this.#waitingSince = this.waitsFor ? (this.#waitingSince ?? now) : undefined;
    if (now - (this.#waitingSince ?? now) > STALL_SECONDS) this.#stall.abort();
  }
}
