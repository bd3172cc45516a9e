import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, extname } from "node:path";
import { quote } from "../../core/wording.js";
import type { Settings } from "../../plan/settings.js";

/** "Too large" is what an overlay says in a folder of another group. */
export const READ_ONLY =
  /^.*(read-only file system|EROFS|Device or resource busy|EBUSY|too large for defined data type).*$/im;
const OFFLINE =
  /ENETUNREACH|EAI_AGAIN|ENOTFOUND|ECONNREFUSED|network is unreachable|name resolution|resolve host|dial tcp|connection refused/i;
const NO_GPU =
  /\bno (CUDA|HIP|ROCm|NVIDIA|GPU)|(CUDA|GPU)s? (is |are )?(not |un)available|NVIDIA-SMI has failed|initialize NVML|cuInit|CUDA (unknown error|driver initialization)|CUDA_ERROR_NO_DEVICE|\/dev\/(nvidia|kfd|dri)/i;
const ABSENT = /no such file|not found|ENOENT|does not exist/i;

/** The folder under the home folder that a tool could not write. Some name it a few lines above the error. */
function refusedFolder(output: string, error: RegExpExecArray): string | undefined {
  const paths = output.slice(0, error.index + error[0].length).match(/[^\s'"`():]*\/[^\s'"`():]+/g);
  const last = paths?.at(-1);
  if (!last?.startsWith(`${homedir()}/`)) return undefined;
  const start = last.slice(homedir().length).split("/", 3).join("/");
  const folder = extname(start) ? dirname(start) : start;
  return folder === "/" ? undefined : `~${folder}`;
}

function causeOf(output: string, { network, launcher }: Settings): string | undefined {
  if (launcher && /bwrap: (command )?not found/.test(output))
    return "With `sandbox: on`, the launcher's machine needs bubblewrap. Install it there, or set `sandbox: auto`.";
  if (/^bwrap: /m.test(output)) return "The sandbox could not start. Check the paths under `writable`.";
  const error = READ_ONLY.exec(output);
  if (error) {
    const folder = refusedFolder(output, error);
    return folder
      ? `In the sandbox, ${quote(folder)} is read-only. Fill it in \`prepare\`, or add \`writable: ${folder}\`.`
      : "In the sandbox, frozen files and all outside the workspace are read-only. List what it writes under `writable`, as in `writable: results/, ~/.cache/go-build`.";
  }
  if (!network && OFFLINE.test(output))
    return "In the sandbox the scorer has no network. Download in `prepare`, or add `network: true`.";
  if (NO_GPU.test(output))
    return "The sandbox passes on the GPU's device files, but cannot make them. If /dev/nvidia-uvm is missing, use the GPU once in `prepare`.";
  const unseen = output
    .split("\n")
    .filter((line) => ABSENT.test(line))
    .flatMap((line) => line.match(/(?<![\w/.-])\/tmp\/[^\s'"`():]+/g) ?? [])
    .find(existsSync);
  return (
    unseen &&
    `In the sandbox the scorer has a /tmp of its own. To let it read ${quote(unseen)}, list that under \`watch\`.`
  );
}

/** What to do, if a failed scorer's output shows that it ran into the sandbox. */
export function blockedBySandbox(output: string, settings: Settings): string | undefined {
  const cause = causeOf(output, settings);
  return cause && `${cause} Or set \`sandbox: off\`.`;
}
