import { expect, onTestFinished, test, vi } from "vitest";
import { withHeartbeat } from "../../src/cli/heartbeat.ts";
import { LongCalls, patienceOf } from "../../src/mcp/long-calls.ts";

test("a silence is filled after five seconds, and then less often", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const said = [];
  const { onProgress, pause } = withHeartbeat((line) => said.push(line.trim()));
  for (const [message, seconds] of [
    ["Quick", 4],
    ["Slow", 21],
  ]) {
    onProgress(message);
    vi.advanceTimersByTime(seconds * 1000);
  }
  pause();
  vi.advanceTimersByTime(1e6);
  expect(said).toEqual(["Quick", "Slow", ...[5, 10, 20].map((seconds) => `still at it, after ${seconds} s`)]);
});

test("an MCP call that would time out is answered early, and the same call gets the one result", async () => {
  const [calls, work] = [new LongCalls(), { starts: 0 }];
  const job = (_, onProgress) =>
    new Promise((finish) => {
      Object.assign(work, { starts: work.starts + 1, finish });
      onProgress("Repeat 1");
    });
  const wait = (seconds) =>
    calls.wait("baseline", job, { signal: new AbortController().signal, seconds, onProgress() {} });
  expect(await wait(0.001)).toEqual({ last: "Repeat 1" });
  work.finish("done");
  expect([await wait(), work.starts]).toEqual([{ result: "done" }, 1]);
  expect([patienceOf("codex-mcp-client"), patienceOf("claude-code")]).toEqual([50, undefined]);
});
