import { usageFault } from "../core/fault.js";
import { crux } from "./crux.js";
import type { Engine } from "./engine.js";
import { pi, program } from "./prose-engines.js";

const ENGINES = { crux, pi, program };

export type EngineName = keyof typeof ENGINES;

export function engineNamed(name: EngineName): Engine {
  if (Object.hasOwn(ENGINES, name)) return ENGINES[name];
  throw usageFault(
    name ? `There is no engine \`${name}\`.` : "`--to` is needed.",
    `Give \`--to\` one of ${Object.keys(ENGINES).join(", ")}.`,
  );
}
