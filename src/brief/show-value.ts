import { isTable } from "../formats/toml.js";

/** A value of a spine, on one line. */
export const showValue = (value: unknown): string => {
  if (Array.isArray(value)) return value.map(showValue).join("; ");
  return isTable(value)
    ? Object.entries(value)
        .map(([key, member]) => `${key}: ${showValue(member)}`)
        .join(", ")
    : String(value);
};
