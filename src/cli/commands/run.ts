import { run } from "../../commands/run/run.js";
import type { Action } from "../action.js";
import { terminalConfirm } from "../confirm.js";
import { liveProgress } from "../status-line.js";

export default ((options) => {
  const { clear, ...progress } = liveProgress();
  return run({ ...options, ...progress, confirm: terminalConfirm(options.signal) }).finally(clear);
}) satisfies Action;
