// Several workers, a program that is gone, and a request to stop.
import { expect, test } from "vitest";
import { FakeNight, LIMITED, SIGNED_OUT } from "../support/night/night.ts";

const GONE = { failure: "exited with code 127: claude: not found", isGone: true };
const TWO = { agent: { host: "claude" }, otherAgents: [{ host: "codex", model: "small" }] };
const workers = ({ history }) => history.attempts.map(({ worker }) => worker);

test.for([LIMITED, SIGNED_OUT, GONE])("while the first worker %j, the next works with no wait", async (refusal) => {
  const asked = [];
  const move = ({ n }, _, { host }) => asked.push(host) && (host === "claude" && n < 3 ? refusal : 120 - n);
  const night = new FakeNight([move, (...args) => Object.assign(night, { now: 1000 }) && move(...args), move], TWO);
  await night.run(3);
  expect([workers(night), night.waits]).toEqual([["codex small", "codex small", "claude"], []]);
  expect(asked).toEqual(["claude", "codex", "codex", "claude"]);
});

test("one that is at its limit is waited for, though the other is signed out", async () => {
  const night = new FakeNight(
    [(_, __, { host }) => (host === "claude" ? SIGNED_OUT : night.waits.length < 2 ? LIMITED : 30)],
    TWO,
  );
  expect([(await night.run(1)).stop, night.waits]).toEqual(["bar-reached", [5, 15]]);
});

test("a program that is gone for a moment costs no attempt", async () => {
  const night = new FakeNight([() => (night.waits.length < 2 ? GONE : 30)]);
  expect((await night.run(5)).statuses).toEqual(["improved"]);
});

test("one that stays away ends the night after a few minutes", async () => {
  const night = await new FakeNight(Array(9).fill(GONE)).run(9);
  expect([night.stop, night.waits]).toEqual(["failing", [5, 15, 45, 135]]);
});

test("a request to stop lets the attempt finish, and confirms it", async () => {
  const night = new FakeNight([() => night.askToStop() ?? 100, 90]);
  await night.run(5);
  expect([night.stop, night.statuses, night.history.finals.get(1).confirmed]).toEqual([
    "requested",
    ["improved"],
    true,
  ]);
});

test("it also ends a wait for the provider, and a later run goes on", async () => {
  const night = new FakeNight([100, () => (night.waits.length === 0 ? LIMITED : 30)]);
  night.onWait = () => night.askToStop();
  expect([(await night.run(5)).stop, night.best.attempt]).toEqual(["requested", 1]);
  expect((await night.run(5)).stop).toBe("bar-reached");
});
