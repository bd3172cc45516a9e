import { any } from "./any.js";
import { commandKind } from "./command.js";
import { file } from "./file.js";
import type { CheckKind } from "./kind.js";
import { matches } from "./matches.js";
import { sections } from "./sections.js";
import { tasks } from "./tasks.js";
import { value } from "./value.js";

/** The kinds of check that any brief may declare. */
export const KINDS: readonly CheckKind[] = [file, sections, tasks, value, matches, commandKind, any];
