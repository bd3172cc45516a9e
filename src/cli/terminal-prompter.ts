import { styleText } from "node:util";
import { autocomplete, confirm, isCancel, log, multiselect, S_BAR, select, text } from "@clack/prompts";
import { type Choice, type Prompter, type Question, Stopped, WentBack } from "../commands/init/prompter.js";
import { printable } from "../core/printable.js";
import { liveProgress } from "./status-line.js";

const BAR_WIDTH = 20;
/** A longer list is searched by typing. */
const LONG_LIST = 12;

const output = process.stderr;

const styled = (style: "bold" | "dim" | "gray", words: string) => styleText(style, words, { stream: output });

/** Lines that fit beside the margin. A table's last column goes on below itself. */
const wrapped = (words: string): string[] =>
  printable(words)
    .split("\n")
    .flatMap((line) => {
      const [head = ""] = /^.{0,46} {2}(?=\S)/.exec(line) ?? [];
      const room = Math.max(20, (output.columns || 80) - 16 - head.length);
      const [first = "", ...rest] =
        line.slice(head.length).match(new RegExp(`\\S(?:.{0,${room}}(?= |$)|\\S*)`, "g")) ?? [];
      return [head + first, ...rest.map((more) => " ".repeat(head.length) + more)];
    });

async function answered<T>(asking: Promise<T>): Promise<Exclude<T, symbol>> {
  // The library cancels alike for Esc and Ctrl-C.
  let key: string | undefined;
  const listen = (_: unknown, pressed?: { name?: string }) => {
    key = pressed?.name;
  };
  process.stdin.prependListener("keypress", listen);
  const answer = await asking.finally(() => process.stdin.off("keypress", listen));
  if (isCancel(answer)) throw key === "escape" ? new WentBack() : new Stopped();
  return answer as Exclude<T, symbol>;
}

/** Options go by their place in the list, so that a value can be anything. */
const optionsOf = (choices: readonly Choice<unknown>[]) =>
  choices.map(({ label, hint }, value) => ({ value, label: printable(label), hint: hint && printable(hint) }));

/** Asks on the terminal. It draws on stderr, so that stdout holds only the result. */
export function terminalPrompter(signal: AbortSignal | undefined): Prompter {
  const asked = ({ message, help }: Question, margin = "") => ({
    message: [...wrapped(message), ...(help ? wrapped(help) : []).map((line) => styled("dim", line))].join(
      `\n${margin}`,
    ),
    output,
    // The library never takes its listener off, so each question gets a signal of its own.
    signal: signal && AbortSignal.any([signal]),
  });
  // A text prompt draws no margin beside a message of several lines, as the others do.
  const margin = `${styled("gray", S_BAR)}  `;
  return {
    text: ({ initial, check, ...question }) =>
      answered(
        text({
          ...asked(question, margin),
          initialValue: initial,
          defaultValue: "",
          validate: (answer = "") => check?.(answer),
        }),
      ),
    async select({ choices, initial, ...question }) {
      const initialValue = Math.max(
        0,
        choices.findIndex(({ value }) => initial !== undefined && value === initial),
      );
      const list = { ...asked(question), options: optionsOf(choices), initialValue, maxItems: LONG_LIST };
      const validate = (picked: unknown) => (picked === undefined ? "Nothing in the list matches that." : undefined);
      const index = await answered(choices.length > LONG_LIST ? autocomplete({ ...list, validate }) : select(list));
      const choice = choices[index];
      if (!choice) throw new Error("The answer is one of the choices.");
      return choice.value;
    },
    async several({ choices, initial, ...question }) {
      const initialValues = choices.flatMap(({ value }, index) => (initial.includes(value) ? index : []));
      const picked = await answered(
        multiselect({ ...asked(question), options: optionsOf(choices), initialValues, required: false }),
      );
      return choices.filter((_, index) => picked.includes(index)).map(({ value }) => value);
    },
    confirm: ({ initial, ...question }) => answered(confirm({ ...asked(question), initialValue: initial })),
    heading: (title) => log.step(styled("bold", title), { output }),
    tell: (words, tone) => (tone === "bad" ? log.error : log.message)(wrapped(words).join("\n"), { output }),
    // Not the library's progress bar: on Ctrl-C that ends the process at once, and would leave the scorer running.
    working(work) {
      const { onStatus, clear } = liveProgress();
      let bar = "";
      return work((message, share) => {
        const filled = Math.round((share ?? 0) * BAR_WIDTH);
        if (share !== undefined) bar = `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} `;
        onStatus(`${S_BAR}  ${bar}${message}`);
      }).finally(clear);
    },
  };
}
