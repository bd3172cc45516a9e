import { approve } from "../../commands/approve.js";
import type { Action } from "../action.js";
import { terminalConfirm } from "../confirm.js";

export default ((options) => approve({ ...options, confirm: terminalConfirm(options.signal) })) satisfies Action;
