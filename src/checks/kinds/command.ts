import { error } from "../../text/diagnostic.js";
import { quote } from "../../text/printable.js";
import type { GeneralKind } from "./kind.js";

export const command: GeneralKind<{ run: string; timeout_seconds?: number }> = {
  kind: "command",
  keys: { run: { type: "text", required: true }, timeout_seconds: { type: "positive" } },
  live: true,
  async judge({ run, timeout_seconds = 600 }, surroundings) {
    const failure = await surroundings.run(run, timeout_seconds);
    return failure === undefined
      ? []
      : [error(`${quote(run)} ${failure}`, "Make it exit 0, then run `holdshort setup done --live`.")];
  },
};
