import { diagnose, type Problem, warning } from "../../core/diagnostic.js";
import { environmentFault } from "../../core/fault.js";
import { findSandbox, type Sandbox } from "../../exec/find-sandbox.js";
import type { Settings } from "../../plan/settings.js";

const NOT_FROM_HERE = "no sandbox can be started from here, inside an agent's own";

/** The sandbox that a plan gets here, if any. With `sandbox: on`, having none is an error. */
export async function sandboxFor({ sandbox = "auto" }: Settings): Promise<Sandbox | undefined> {
  if (sandbox === "off") return undefined;
  const found = await findSandbox();
  if (!("problem" in found)) return found;
  if (sandbox === "auto") return undefined;
  if (found.isInside)
    throw environmentFault(
      `The plan has \`sandbox: on\`, and ${NOT_FROM_HERE}.`,
      "Run this command outside that sandbox.",
    );
  throw environmentFault(
    `The plan has \`sandbox: on\`, and there is no sandbox here: ${found.problem}.`,
    "Install or allow bubblewrap, or set `sandbox: auto`.",
  );
}

/** Says so when `auto` found none. */
export async function sandboxWarnings({ sandbox = "auto" }: Settings): Promise<Problem[]> {
  const found = sandbox === "auto" ? await findSandbox() : undefined;
  if (!found || !("problem" in found)) return [];
  if (found.isInside)
    return [
      diagnose(
        "sandbox",
        warning(`For now ${NOT_FROM_HERE}.`, "Leave the plan as it is. The owner's own run will try again."),
      ),
    ];
  const message = `There is no sandbox here, since ${found.problem}. Workers and the scorer run with your rights.`;
  return [diagnose("sandbox", warning(message, "Install or allow bubblewrap; or set `sandbox: off` to accept that."))];
}

/** A launcher may start the scorer on a machine that has no bubblewrap, so only `on` asks for it there. */
export const isScorerSandboxed = ({ launcher, sandbox }: Settings): boolean => !launcher || sandbox === "on";

/** What is enforced, for the owner. */
export function describeSandbox(settings: Settings): string {
  const { hidden, network, writable } = settings;
  const agents = `Agents write only their workspace and their host's sign-in${hidden.length > 0 ? ", and cannot read hidden data" : ""}.`;
  if (!isScorerSandboxed(settings)) return `${agents} The scorer runs behind its launcher, with no sandbox.`;
  const keeps = writable.length > 0 ? `keeps only ${writable.join(", ")}` : "keeps nothing";
  return `${agents} The scorer cannot change frozen files, has ${network ? "the" : "no"} network, and ${keeps} from one run to the next.`;
}
