import { error } from "../../core/diagnostic.js";
import { quote } from "../../core/wording.js";
import { proseLines } from "../../formats/markdown/blocks.js";
import { plain } from "../../formats/markdown/inline.js";
import { blanksIn } from "../../formats/words.js";
import type { FileKind, ProjectFile } from "./kind.js";
import { blocksOf } from "./real-content.js";

// Any other mark in the box, as in `[-]` or `[~]`, is a task that is not done.
// A box counts however its bullet was typed, since a missed one would pass.
const TASK = /^(?:[-*+•–] ?|(?:[a-z]|[\d.]+)[.)]? )?\[\s*([xX~/?!>-]?)\s*\](?![([:])\s*(.*)$/;

const tasksOf = (file: ProjectFile) =>
  proseLines(blocksOf(file, { indentedIsText: true })).flatMap(({ text: typed, line }) => {
    const [task, mark = "", text = ""] = TASK.exec(plain(typed)) ?? [];
    return task ? { done: /x/i.test(mark) && blanksIn(text).length === 0, text, line } : [];
  });

export const tasks: FileKind<object> = {
  kind: "tasks",
  isBegun(file, _, skeleton) {
    const ticked = (source: ProjectFile) => tasksOf(source).filter(({ done }) => done);
    return ticked(file).length > skeleton.filter(({ path }) => path === file.path).flatMap(ticked).length;
  },
  judgeFile(file) {
    const found = tasksOf(file);
    if (found.length === 0)
      return [error("It has no tasks.", "List them as `- [ ] what to do`, and tick each with `[x]` when it is done.")];
    return found
      .filter(({ done }) => !done)
      .map((task) => error(`The task ${quote(task.text)} is open.`, "Do it, then tick it with `[x]`.", task));
  },
};
