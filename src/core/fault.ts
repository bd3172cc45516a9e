import { diagnose, error, type Finding, type Place, type Problem } from "./diagnostic.js";
import type { Message } from "./message.js";

/** An expected failure. It ends a command with its diagnostics and no stack trace. */
export class Fault extends Error {
  override name = "Fault";
  constructor(
    readonly diagnostics: Problem[],
    readonly next: string | null = null,
  ) {
    super(diagnostics.map(({ message }) => message).join("\n"));
  }
}

export const fault = (check: string, message: string, fix: Message, next?: string): Fault =>
  new Fault([diagnose(check, error(message, fix))], next);

export const usageFault = (message: string, fix: Message): Fault => fault("usage", message, fix);

export const environmentFault = (message: string, fix: Message): Fault => fault("environment", message, fix);

/** Text that a reader refuses. Readers know nothing of files, so the caller names the file and the check. */
export class Unreadable extends Error {
  override name = "Unreadable";
  constructor(readonly findings: Finding[]) {
    super(findings.map(({ message }) => message).join("\n"));
  }
}

export const unreadable = (message: string, fix: Message, at?: Place): Unreadable =>
  new Unreadable([error(message, fix, at)]);

/** Runs a reader, and returns its refusal instead of throwing it. */
export function tryReading<T>(read: () => T): T | Unreadable {
  try {
    return read();
  } catch (thrown) {
    if (thrown instanceof Unreadable) return thrown;
    throw thrown;
  }
}

/** What a call returns, or undefined when it throws. */
export function quietly<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}

/** The `code` of a system error, such as ENOENT. */
export const codeOf = (thrown: unknown): string | undefined => (thrown as { code?: string } | null)?.code;

export const messageOf = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : String(thrown));
