import { serveMcp } from "../../mcp/server.js";
import type { Action } from "../action.js";

declare const VERSION: string;

export default (async (options) => {
  serveMcp(VERSION, options);
  return null;
}) satisfies Action;
