/** A file that has less than this share of the time in the project's own code does little of the work. */
const LEAST_SHARE = 0.1;

/**
 * What an attempt should be allowed to change, and the other files that do much of the work. That is the named file,
 * unless it only hands the calls on, as an index.js or an __init__.py does.
 */
export function workingFiles(named: string, shares: Record<string, number>, committed: readonly string[]) {
  const own = Object.entries(shares).filter(([path]) => committed.includes(path));
  const whole = own.reduce((sum, [, share]) => sum + share, 0);
  const heavy = own
    .filter(([, share]) => share > LEAST_SHARE * whole)
    .sort((a, b) => b[1] - a[1])
    .map(([path]) => path);
  if (heavy.length === 0 || heavy.includes(named))
    return { editable: [named], others: heavy.filter((path) => path !== named) };
  return { editable: named in shares ? [named, ...heavy] : heavy, others: [] };
}
