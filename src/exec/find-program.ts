import which from "which";

/** Where a shell would find a program, if it would. On Windows it tries each ending in PATHEXT. */
export const findProgram = (name: string, path?: string): string | undefined =>
  which.sync(name, { path, nothrow: true }) ?? undefined;
