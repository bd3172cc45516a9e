import { runSpec, type SpecRunOptions } from "../../commands/spec/run.js";
import type { Action } from "../action.js";
import { terminalConfirm } from "../confirm.js";

export default ((options) =>
  runSpec({ ...options, confirm: terminalConfirm(options.signal) })) satisfies Action<SpecRunOptions>;
