import { type Result, respond } from "../../core/result.js";
import { loadSpec } from "../../spec/load.js";
import type { SpecCheckData, SpecOptions } from "../../spec/public.js";
import { TIERS, tierOf } from "../../spec/schema.js";

/** Validates an XROS spec offline, and reports every problem at once. */
export function checkSpec(options: SpecOptions): Promise<Result<SpecCheckData>> {
  return respond("spec check", options, async () => {
    const loaded = loadSpec(options);
    if (!("spec" in loaded)) return loaded;
    const tier = tierOf(loaded.spec);
    return {
      data: { path: loaded.path, problems: [], tier },
      before: `${loaded.path} is valid. It is ${TIERS[tier]}.`,
    };
  });
}
