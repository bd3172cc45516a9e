import { reject } from "../../commands/rule-on.js";
import type { Action } from "../action.js";

export default ((options) => reject({ ...options, why: options.why.join(" ") })) satisfies Action<{
  attempt: number;
  why: string[];
}>;
