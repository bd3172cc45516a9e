type Kind = "time" | "size";

const KIB = 1024;

/** Each unit's spellings, with its size in nanoseconds or in bytes. `Mb` may be bits and `m` metres, so they are not here. */
const SPELLINGS: Record<Kind, [names: string, size: number][]> = {
  time: [
    ["ps", 1e-3],
    ["ns nsec nsecs nanosecond nanoseconds", 1],
    ["µs μs us usec usecs microsecond microseconds", 1e3],
    ["ms msec msecs millis millisecond milliseconds", 1e6],
    ["s sec secs second seconds", 1e9],
    ["min mins minute minutes", 60e9],
    ["h hr hour hours", 3600e9],
  ],
  size: [
    ["B byte bytes", 1],
    ["kB KB kb", 1e3],
    ["MB mb", 1e6],
    ["GB gb", 1e9],
    ["TB", 1e12],
    ["KiB kiB", KIB],
    ["MiB", KIB ** 2],
    ["GiB", KIB ** 3],
    ["TiB", KIB ** 4],
  ],
};

const UNITS = new Map(
  Object.entries(SPELLINGS).flatMap(([kind, units]) =>
    units.flatMap(([names, size]) => names.split(" ").map((name) => [name, { kind: kind as Kind, size }] as const)),
  ),
);

/** What a unit measures, if it is a plain time or size. */
export const kindOf = (unit = ""): Kind | undefined => UNITS.get(unit)?.kind;

function ratio(from = "", to = ""): number {
  if (from === to) return 1;
  const [a, b] = [UNITS.get(from), UNITS.get(to)];
  return a && a.kind === b?.kind ? a.size / b.size : Number.NaN;
}

/** A value in another unit of the same kind, as `ms` to `s` or `MB/s` to `GB/s`. Undefined for any other pair. */
export function convert(value: number, from: string | undefined, to: string | undefined): number | undefined {
  if (from === to) return value;
  const [source, target] = [from?.split("/") ?? [], to?.split("/") ?? []];
  if (source.length !== target.length || source.length > 2) return undefined;
  const converted = (value * ratio(source[0], target[0])) / ratio(source[1], target[1]);
  // The rounding drops the error of binary fractions, so that 1.1 s equals 1100 ms.
  return Number.isFinite(converted) ? Number(converted.toPrecision(15)) : undefined;
}
