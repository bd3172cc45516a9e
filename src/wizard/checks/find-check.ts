import * as checks from "./all.js";
import type { Check } from "./check.js";

export const PAGE_CHECKS: readonly Check[] = Object.values(checks);

export const findCheck = (id: unknown): Check | undefined => PAGE_CHECKS.find((check) => check.id === id);
