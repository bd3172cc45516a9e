import { accept } from "../../commands/rule-on.js";
import type { Action } from "../action.js";

export default ((options) => accept({ ...options, why: options.why.join(" ") })) satisfies Action<{
  attempt: number;
  why: string[];
}>;
