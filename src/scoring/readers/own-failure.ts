import { quote } from "../../core/wording.js";
import type { Loose } from "../../formats/loose-json.js";
import { hasKeys, itemsAt, stringIn } from "./nodes.js";

export const EXITED_BADLY =
  "timed a command that failed. If its exit code is expected, end the command with a test of it, such as `; test $? = 1`";

export const reported = (message = ""): string => `reported an error: ${quote(message)}`;

/** What went wrong, if this is a result that says so itself. Google Benchmark and `hyperfine -i` still exit 0. */
export function ownFailure(result: Loose): string | undefined {
  if (hasKeys(result, "cpu_time")) {
    if (stringIn(result, "error_occurred") === "true") return reported(stringIn(result, "error_message"));
    if (stringIn(result, "skipped") === "true") return "was skipped";
  }
  const codes = hasKeys(result, "command", "mean") ? itemsAt(result, "exit_codes") : [];
  return codes.some((code) => stringIn(code) !== "0") ? EXITED_BADLY : undefined;
}
