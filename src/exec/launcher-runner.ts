import { randomUUID } from "node:crypto";
import { shellWord } from "../core/format-command.js";
import type { Runner } from "./runner.js";

/** Runs a command behind a launcher such as `srun`. It announces its own start and end, so a queue's time is not counted. */
export const launcherRunner = (launcher: string, runner: Runner): Runner => ({
  run(command, options) {
    const id = randomUUID();
    // The mark is put together by printf, so a launcher that echoes its arguments does not print it.
    const announce = (word: string) => `printf 'holdshort-%s-%s\\n' ${word} ${id} >&2`;
    // A container starts with an environment of its own. Other variables, such as PATH, are not ours to replace there.
    const ours = Object.entries(options.env ?? {}).filter(([name]) =>
      /^(HOLDSHORT_(SEED|SCRATCH)|CRUX_WORKSPACE)$/.test(name),
    );
    const exported = ours.map(([name, value = ""]) => `export ${name}=${shellWord(value)}; `).join("");
    // As a container's process 1, a shell obeys only the signals that it traps, and only while it waits like this.
    const obeying = `trap 'exit 143' TERM; exec 3<&0; sh -c "$1" <&3 3<&- & wait $!`;
    const script = `${exported}${announce("start")}; ${obeying}; code=$?; ${announce("end")}; exit $code`;
    const marks = { start: `holdshort-start-${id}`, end: `holdshort-end-${id}` };
    return runner.run(`${launcher} sh -c ${shellWord(script)} sh ${shellWord(command)}`, { ...options, marks });
  },
});
