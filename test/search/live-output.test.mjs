import { expect, onTestFinished, test, vi } from "vitest";
import { LiveOutput } from "../../src/agents/live-output.ts";
import { systemClock } from "../../src/exec/time.ts";

const RETRY = ["stdout", '{"type":"error","message":"Reconnecting... waiting for network"}\n'];
const WORK = ["stdout", '{"type":"item.started","item":{"command":"make test"}}\n'];
const SLEEPS = ["stderr", 'level=ERROR message="stream error" error.error="rate limit"\n'];

/** Each piece of output is followed by 40 seconds. */
function after(host, pieces) {
  vi.useFakeTimers();
  const clock = vi.spyOn(systemClock, "now").mockImplementation(() => Date.now() / 1000);
  onTestFinished(() => [vi.useRealTimers(), clock.mockRestore()]);
  const live = new LiveOutput({ host });
  for (const piece of pieces) {
    if (piece) live.add(...piece);
    vi.advanceTimersByTime(40_000);
  }
  live.close();
  return live;
}

test.for([
  ["keeps retrying", "codex", [RETRY, RETRY, RETRY], true],
  ["works between its retries", "codex", [RETRY, WORK, RETRY, WORK], false],
  ["retried once, and then thinks for long", "codex", [RETRY, undefined, undefined, undefined], false],
  ["sleeps after an error", "opencode", [SLEEPS, undefined, undefined], true],
  ["went on after an error", "opencode", [SLEEPS, WORK, undefined, undefined], false],
])("a host that %s", ([, host, pieces, isEnded]) => expect(after(host, pieces).stalled.aborted).toBe(isEnded));

test("of an event, only the words are shown", () => expect(after("codex", [WORK]).lastWords).toBe("make test"));
