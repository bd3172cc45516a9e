import type { Said } from "./hosts.js";

/** Why a provider would not serve a call. Waiting mends `limited`, and only the owner mends `signed-out`. */
export type Refusal = "limited" | "signed-out";

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"), "i");

const LIMITED = anyOf(
  /usage[ _-]limit|rate[ _-]?limit(ed|_error|[ _](reached|exceeded))|hit your [\w -]*limit|too many requests/,
  /(hour|weekly|daily|session) limit reached|out of extra usage/,
  /quota (exceeded|exhausted)|exceeded your [\w ]*quota|daily quota|exhausted your capacity|RESOURCE_EXHAUSTED/,
  /overloaded_error|\b529\W+overloaded|(model|servers?) (is|are) (currently )?overloaded|at capacity|high demand/,
  /(API Error:?|unexpected status) (429|5\d\d)\b/,
);
/** From a host these are about its provider. From any other command they could be about anything. */
const UNREACHABLE = anyOf(
  /overloaded|service unavailable|bad gateway|internal server error|stream disconnected|error sending request/,
  /connection (error|failed|refused|reset)|unable to connect|fetch failed|request timed out|waiting for network|cannot connect/,
  /\b(ECONNRESET|ECONNREFUSED|ETIMEDOUT|ENOTFOUND|EAI_AGAIN)\b/,
);
const SIGNED_OUT = anyOf(
  /not (logged|signed) in|run \/login|(log|sign) in again|authentication_error|API Error:? 401\b/,
  /(invalid|incorrect) (x-)?api[ _-]key|api key not valid|(oauth|access) token (has )?(been )?(expired|revoked)/,
  /failed to authenticate/,
);
/** Some providers tell these with the status and the words of a limit, though no wait would end them. */
const NO_CREDIT = anyOf(
  /credit balance is too low|out of credits|spend cap|insufficient[ _](quota|credits?|balance|funds)/,
  /quota exceeded\. check your plan|credits are depleted/,
);
/** A full disk, or a failing test of the user's own rate limiter or login, uses the same words. */
const NOT_THE_PROVIDER =
  /[Dd]isk quota|[Aa]ssert|\bFAIL|\b[Ee]xpected\b|\b(Attribute|Name|Key|Reference|Syntax)Error\b/;

/** Goes by the host's status, then by the words of its error and, where it gave none, by those that it printed last. */
export function refusalOf({ status, error }: Pick<Said, "status" | "error">, printed: string): Refusal | undefined {
  const words = error ?? (NOT_THE_PROVIDER.test(printed) ? "" : printed);
  if (status === 401 || status === 402 || NO_CREDIT.test(words)) return "signed-out";
  if (status === 408 || status === 429 || (status !== undefined && status >= 500)) return "limited";
  if (SIGNED_OUT.test(words)) return "signed-out";
  return LIMITED.test(words) || UNREACHABLE.test(error ?? "") ? "limited" : undefined;
}

/** Whether a host stopped at a limit of its own on one conversation. */
export const ranOutOfRoom = (error = ""): boolean =>
  /prompt is too long|context (window|length)|max(imum)?[ _](number of |session )?turns/i.test(error);

/** The wait that a provider asks for, as in "try again in 20s". */
export function secondsAskedFor(failure: string): number | undefined {
  const [, amount, unit = ""] = /(?:again|retry|resets?) (?:in|after) ([\d.]+) ?(ms|[smh])/i.exec(failure) ?? [];
  return Number(amount) * ({ ms: 0.001, m: 60, h: 3600 }[unit.toLowerCase()] ?? 1) || undefined;
}

/** Whether a shell could not start a program, as while it is being updated. */
export const wasNotStarted = (code: number | null, printed: string): boolean =>
  (code === 126 || code === 127) && /not found|no such file|text file busy|permission denied/i.test(printed);
