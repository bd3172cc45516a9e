import { McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Options } from "../core/options.js";
import { type Result, toJson } from "../core/result.js";
import { LongCalls, patienceOf } from "./long-calls.js";
import { TOOLS } from "./tools.js";

/** A client may give up on a call that stays silent, and one score can take many minutes. */
const HEARTBEAT_MS = 10_000;

function progressOf({ mcpReq }: ServerContext) {
  const progressToken = mcpReq._meta?.progressToken;
  let [progress, last] = [0, "Working."];
  const report = (message = last) => {
    last = message;
    if (progressToken === undefined) return;
    // Progress that cannot be delivered is no reason to fail the call.
    mcpReq
      .notify({ method: "notifications/progress", params: { progressToken, progress: ++progress, message } })
      .catch(() => {});
  };
  const heartbeat = setInterval(report, HEARTBEAT_MS);
  return { report, stop: () => clearInterval(heartbeat) };
}

function createServer(version: string, { cwd, plan, program }: Options): McpServer {
  const instructions =
    "Call `begin` first, and follow the page. Where a page names a command that is a tool here, call the tool. Signing and starting are the owner's.";
  const server = new McpServer({ name: "holdshort", version }, { instructions });
  const calls = new LongCalls<Result>();
  server.server.onclose = () => calls.stopAll();
  for (const { name, call, ...config } of TOOLS) {
    server.registerTool(name, config, async (args, context) => {
      const progress = progressOf(context);
      try {
        const outcome = await calls.wait(
          JSON.stringify([name, args]),
          (signal, onProgress) => call({ cwd, plan, ...args, program, signal, onProgress }),
          {
            signal: context.mcpReq.signal,
            seconds: patienceOf(server.server.getClientVersion()?.name),
            onProgress: progress.report,
          },
        );
        if ("last" in outcome) {
          const text = `Still at work. ${outcome.last}\nCall \`${name}\` again with the same arguments, to go on waiting for it.`;
          return { content: [{ type: "text", text }], structuredContent: { text, pending: true } };
        }
        const { result } = outcome;
        // An unmet plan is an answer. Only a call that could not give one is an error.
        const isError = !result.ok && (result.exitCode > 1 || Object.keys(result.data).length === 0);
        const { text } = result;
        // Some hosts show the model only the structured part, and it is the text that says when to wait for the owner.
        return { content: [{ type: "text", text }], structuredContent: { text, ...toJson(result) }, isError };
      } finally {
        progress.stop();
      }
    });
  }
  return server;
}

/** Serves the wizard on stdin and stdout until either closes, or the signal aborts. */
export function serveMcp(version: string, options: Options): undefined {
  const handle = serveStdio(() => createServer(version, options));
  options.signal?.addEventListener("abort", () => void handle.close());
}
