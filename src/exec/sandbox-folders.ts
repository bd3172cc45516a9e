import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { isWithin } from "../formats/paths.js";

// bubblewrap's flags for the folders in which a command may write, and which forget it afterwards.

export const realPath = (path: string): string | undefined => (existsSync(path) ? realpathSync(path) : undefined);

/** A link stays a link. Mounted, its target would show in a second place, where hidden data is not covered. */
const inSight = (path: string): string[] =>
  lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
    ? ["--symlink", readlinkSync(path), path]
    : ["--ro-bind-try", path, path];

/** An empty `/tmp`, but for the entries that these texts name. */
export function ownTmp(texts: readonly (string | undefined)[]): string[] {
  const namedIn = (all: readonly (string | undefined)[]) =>
    all.join(" ").match(/(?<![\w/.-])\/tmp\/(?!\.\.?(?![\w.-]))[^\s/:;'"|&<>()]+/g) ?? [];
  const named = namedIn(texts);
  const entries = new Set([...named, ...namedIn(named.map(realPath))]);
  return ["--tmpfs", "/tmp", "--setenv", "TMPDIR", "/tmp", ...[...entries].flatMap(inSight)];
}

function mountsBelow(folder: string): string[] {
  const plain = (field: string) => field.replace(/\\(\d{3})/g, (_, code) => String.fromCharCode(parseInt(code, 8)));
  return readFileSync("/proc/self/mountinfo", "utf8")
    .split("\n")
    .map((line) => plain(line.split(" ")[4] ?? ""))
    .filter((path) => path.startsWith(`${folder}/`));
}

/** An overlay leaves out the disks that are mounted below its folder, so they are put back. */
const overlaid = (home: string): string[] => [
  ...["--overlay-src", home, "--tmp-overlay", home],
  ...mountsBelow(home).flatMap(inSight),
];

/** With no overlay, a cache folder can still take new entries. The old ones are read-only. */
const openToNewEntries = (cache: string): string[] => [
  ...["--tmpfs", cache],
  ...readdirSync(cache).flatMap((name) => inSight(join(cache, name))),
];

const cacheFolder = () => process.env.XDG_CACHE_HOME || join(homedir(), ".cache");

/** Those of these folders that exist, and that the overlay does not make writable. */
function uncovered(folders: readonly string[], overlay: boolean): string[] {
  const home = overlay ? realPath(homedir()) : undefined;
  const isCovered = (path: string) =>
    home && isWithin(path, home) && !mountsBelow(home).some((disk) => isWithin(path, disk));
  return folders
    .flatMap((folder) => realPath(folder) ?? [])
    .filter((path) => path !== "/tmp" && statSync(path).isDirectory() && !isCovered(path));
}

/** Lets tools write: in the whole home folder with an overlay, and otherwise in the cache folder. */
export function throwawayHome(overlay: boolean): string[] {
  const home = overlay && realPath(homedir());
  return [...(home ? overlaid(home) : []), ...uncovered([cacheFolder()], overlay).flatMap(openToNewEntries)];
}

/**
 * The caches that have to start empty, since they cannot be read-only. mamba keeps its locks in one.
 * Go gets by until a source file is a few seconds old, so it would pass the baseline and fail at night.
 */
export const cachesToEmpty = (overlay: boolean): string[] =>
  uncovered([join(cacheFolder(), "mamba"), process.env.GOCACHE || join(cacheFolder(), "go-build")], overlay);
