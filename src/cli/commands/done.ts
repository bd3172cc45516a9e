import { done } from "../../commands/setup/done.js";
import type { Action } from "../action.js";

export default (async (options) => {
  if (options.format !== "hook" || options.json) return done(options);
  const { mayStop } = await import("../formats/hook.js");
  return (await mayStop()) ? null : done(options);
}) satisfies Action<{ format?: string; json?: boolean }>;
