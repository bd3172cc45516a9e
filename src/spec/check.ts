import { type Result, respond } from "../text/result.js";
import { loadSpec } from "./load.js";
import type { SpecCheckData, SpecOptions } from "./public.js";
import { TIERS, tierOf } from "./schema.js";

/** Validates an XROS spec offline, and reports every problem at once. */
export function checkSpec(options: SpecOptions): Promise<Result<SpecCheckData>> {
  return respond("spec check", async () => {
    const loaded = loadSpec(options);
    if (!("spec" in loaded)) return loaded;
    const tier = tierOf(loaded.spec);
    return {
      data: { path: loaded.path, problems: [], tier },
      before: `${loaded.path} is valid. It is ${TIERS[tier]}.`,
    };
  });
}
