import { error } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { quote } from "../../core/wording.js";
import type { GeneralKind } from "./kind.js";

export const commandKind: GeneralKind<{ run: string; timeout_seconds?: number }> = {
  kind: "command",
  keys: { run: { type: "text", required: true, syntax: "shell" }, timeout_seconds: { type: "positive" } },
  live: true,
  async judge({ run, timeout_seconds = 600 }, context) {
    const failure = await context.run(run, timeout_seconds);
    return failure === undefined
      ? []
      : [error(`${quote(run)} ${failure}`, say`Make it exit 0, then run ${command("setup done --live")}.`)];
  },
};
