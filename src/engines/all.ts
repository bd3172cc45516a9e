import { usageFault } from "../core/fault.js";
import { crux } from "./crux.js";
import type { Engine } from "./engine.js";
import { pi } from "./pi.js";
import { program } from "./prose-engines.js";

const BY_NAME = { crux, pi, program };
const ENGINES = new Map(Object.entries(BY_NAME));

export type EngineName = keyof typeof BY_NAME;

export function engineNamed(name: string | undefined): Engine {
  const engine = ENGINES.get(name ?? "");
  if (engine) return engine;
  throw usageFault(
    name ? `There is no engine \`${name}\`.` : "`--to` is needed.",
    `Give \`--to\` one of ${[...ENGINES.keys()].join(", ")}.`,
  );
}
