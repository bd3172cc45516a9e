import { error } from "../../text/diagnostic.js";
import { allBlocks } from "../../text/markdown.js";
import { quote } from "../../text/printable.js";
import type { FileKind } from "./kind.js";
import { blocksOf } from "./real-content.js";

// Any other mark in the box, as in `[-]` or `[~]`, is a task that is not done.
const TASK = /^\[\s*([xX~/?!>-]?)\s*\](?![([:])\s*(.*)$/;

export const tasks: FileKind<object> = {
  kind: "tasks",
  judgeFile(file) {
    const found = allBlocks(blocksOf(file, { indentedIsText: true })).flatMap((block) => {
      const first = block.kind === "item" ? block.blocks.find(({ kind }) => kind !== "comment") : undefined;
      const [task, mark = "", text = ""] =
        TASK.exec(first?.kind === "paragraph" ? (first.lines[0]?.text ?? "") : "") ?? [];
      return task ? { done: /x/i.test(mark), text, line: block.line } : [];
    });
    if (found.length === 0)
      return [error("It has no tasks.", "List them as `- [ ] what to do`, and tick each with `[x]` when it is done.")];
    return found
      .filter(({ done }) => !done)
      .map((task) => error(`The task ${quote(task.text)} is open.`, "Do it, then tick it with `[x]`.", task));
  },
};
