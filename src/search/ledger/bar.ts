import { meets, type Readings } from "../../scoring/run/controls.js";
import type { Terms } from "./entries.js";

/** The discriminating check holds, and the other claims hold as `rule` asks. */
export function meetsBar(readings: Readings, { conditions, rule }: Terms): boolean {
  const claims = conditions.filter(({ control }) => !control);
  const others = claims.filter(({ discriminates }) => !discriminates);
  const needed =
    rule === "all" ? others.length : rule === "any" ? Math.min(1, others.length) : Number.parseInt(rule, 10);
  const held = (list: typeof claims) => list.filter((condition) => meets(readings, condition)).length;
  return held(claims.filter(({ discriminates }) => discriminates)) > 0 && held(others) >= needed;
}
