import { guide } from "../../commands/guide.js";
import type { Action } from "../action.js";

export default ((options) => guide({ ...options, text: options.words.join(" ") })) satisfies Action<{
  words: string[];
}>;
