import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { BIN, type Folder, until } from "./folder.ts";

export const [ENTER, CTRL_C] = ["\r", "\x03"];

const IN_A_TERMINAL = `import os, pty, sys
sys.exit(os.waitstatus_to_exitcode(pty.spawn(["sh", "-c", 'stty cols 200 rows 60; exec "$@"', "sh", *sys.argv[1:]])))`;

/** The built command on a real pseudo-terminal. */
export class Terminal {
  readonly child: ChildProcessWithoutNullStreams;
  /** Its exit code. */
  readonly ended: Promise<number | null>;
  #output = "";
  #seen = 0;
  #hasEnded = false;

  constructor(folder: Folder, ...args: string[]) {
    const env = { ...process.env, TERM: "xterm-256color" };
    this.child = spawn("python3", ["-c", IN_A_TERMINAL, process.execPath, BIN, ...args], { cwd: folder.path, env });
    this.child.stdout.setEncoding("utf8").on("data", (text: string) => {
      this.#output += text;
    });
    this.ended = new Promise<number | null>((done) => this.child.once("close", done)).finally(() => {
      this.#hasEnded = true;
    });
  }

  get text(): string {
    return stripVTControlCharacters(this.#output);
  }

  /** Waits until these words appear, after all that was waited for before, and then presses the keys. */
  async at(words: string, keys = ENTER): Promise<void> {
    await until(() => this.#hasEnded || this.text.includes(words, this.#seen));
    if (this.#hasEnded) throw new Error(`It ended before it showed "${words}":\n${this.text}`);
    this.#seen = this.text.indexOf(words, this.#seen) + words.length;
    this.child.stdin.write(keys);
  }
}
