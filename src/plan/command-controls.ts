import type { Written } from "./settings.js";

/** The controls that are commands and need no check, each as a clause. */
export const commandControls = ({ test, compare }: Pick<Written, "test" | "compare">): string[] => [
  ...(test ? [`\`${test}\` passes`] : []),
  ...(compare ? [`\`${compare}\` prints the same as on the base, for new inputs each time`] : []),
];
