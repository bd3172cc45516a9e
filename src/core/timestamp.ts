/** The time now, in UTC, to the second. */
export const timestamp = (): string => new Date().toISOString().replace(/\.\d+Z$/, "Z");
