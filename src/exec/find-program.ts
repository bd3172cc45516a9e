import which from "which";

/** Where a shell would find a program, if it would. */
export const findProgram = (name: string, path?: string): string | undefined =>
  which.sync(name, { path, nothrow: true }) ?? undefined;
