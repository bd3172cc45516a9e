import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fault } from "../../core/fault.js";
import { shellWord } from "../../core/format-command.js";
import { Conversation } from "../../exec/conversation.js";
import { failingLines } from "../../formats/failing-lines.js";
import { templatePath } from "../../store/templates.js";
import { languageOf } from "../inputs/languages.js";
import type { NamedFunction } from "./named-function.js";

/** What a call did, as one line of JSON. `isLazy`: some of its work was done only when that was made. */
export interface Shown {
  line: string;
  isLazy?: boolean;
}

/** The seconds of a first call and of using its result, and of a second call with the same objects and with equal ones. */
export interface RepeatedCall {
  call: number;
  use: number;
  same: number | null;
  equal: number;
}

/** What the process can be asked. A number is a call's place among the inputs. */
interface Actions {
  load(): null;
  prepare(): null;
  call(start: number, end: number, shows: boolean): null;
  show(at: number): Shown;
  answer(at: number): Shown;
  repeat(at: number): RepeatedCall | null;
  usage(): [peakBytes: number, busyMilliseconds: number];
  profile(): [weight: number, name: string, file: string, line: number][];
}

export type Ask = <Action extends keyof Actions>(
  action: Action,
  ...values: Parameters<Actions[Action]>
) => Promise<ReturnType<Actions[Action]>>;

type Held = Pick<Conversation, "whileStopped">;

/** Starts processes that hold the function. Only they load editable code, and they send back only JSON. */
export class CallProcesses {
  readonly #folder = mkdtempSync(join(process.env.HOLDSHORT_SCRATCH || tmpdir(), "holdshort-calls-"));
  /** Python's own path, once it is known. What starts it, such as pyenv or Poetry, may take longer than a round. */
  #python?: string;

  constructor(
    readonly subject: NamedFunction,
    readonly cwd: string,
  ) {}

  /** Lends a new process that has read these calls, and has not yet loaded the function. */
  async use<T>(calls: readonly string[], work: (ask: Ask, held: Held) => Promise<T>): Promise<T> {
    const { file, name } = this.subject;
    const python = this.#python ?? this.subject.python ?? "python3";
    const inputs = join(this.#folder, "inputs");
    writeFileSync(inputs, calls.map((call) => `${call}\n`).join(""));
    const isPython = languageOf(file) === "python";
    const words = [templatePath(isPython ? "calls/python" : "calls/node/serve.cjs"), file, name, inputs];
    const command = [
      isPython ? python : `${shellWord(process.execPath)} --single-threaded`,
      ...words.map(shellWord),
    ].join(" ");
    // On one thread, Node compiles at the same points in each process. With a fixed seed,
    // the order of a set is the same in every process.
    // A call may not use the network, and reading certificates takes Node twice as long as starting.
    const env = { PYTHONHASHSEED: "0", ...process.env, NODE_EXTRA_CA_CERTS: undefined };
    const talk = new Conversation(command, { cwd: this.cwd, env });
    const send = async (...request: unknown[]) => {
      // The code could write an answer early, but it cannot know the token.
      const token = randomUUID();
      const line = await talk.ask(JSON.stringify([token, ...request]));
      if (line?.startsWith(`["${token}"`)) return JSON.parse(line)[1];
      const said = failingLines({ stdout: "", stderr: await talk.close() });
      throw fault("function", said || "The code ended without an answer.", "Mend that.");
    };
    const executable = await send("ready");
    if (executable) this.#python = shellWord(executable);
    const result = await work(send, talk);
    void talk.ask(JSON.stringify(["", "end"]));
    await talk.close();
    return result;
  }

  close(): void {
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
