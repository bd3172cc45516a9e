/** The words of an address, in lower case: `evalLoss.p50_ms` has four. */
export const addressWords = (address: string): string[] =>
  address
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z0-9]+/);
