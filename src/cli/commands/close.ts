import { close } from "../../commands/close.js";
import type { Action } from "../action.js";
import { terminalConfirm } from "../confirm.js";

export default ((options) => close({ ...options, confirm: terminalConfirm(options.signal) })) satisfies Action;
