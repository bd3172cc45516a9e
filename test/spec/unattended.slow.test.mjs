import { expect, test } from "vitest";
import { hands, problem, V } from "./support.mjs";

test.for([
  ["no such model", /round 2.*no such model/],
  ["Please run /login", /signed out.*Please run \/login/],
])("a round in which every route fails with %s is no verdict, and the next run goes on from it", ([said, told]) => {
  const spec = problem({ insertion: hands("wrong") });
  const agent = spec.read("agent.sh");
  const broken = spec
    .write({ "agent.sh": `[ "$HOLDSHORT_ROUND" != 2 ] || { echo ${said} >&2; exit 1; }\n${agent}` })
    .solve();
  expect(broken).toMatchObject({
    exitCode: 2,
    diagnostics: [{ message: expect.stringMatching(told) }],
  });
  const mended = spec.write({ "agent.sh": agent, calls: "", "agents/insertion": hands("right") }).solve();
  expect([mended.data.result, spec.calls().filter((call) => call.endsWith("-1"))]).toEqual(["verified", []]);
});

test("one route that breaks beside others that work ends nothing", () => {
  const spec = problem({ insertion: hands("right") });
  spec.write({ "agent.sh": `[ "\${HOLDSHORT_ROUTE:-insertion}" = insertion ] || exit 1\n${spec.read("agent.sh")}` });
  expect(spec.solve().data.result).toBe("verified");
});

test("routes that were all refuted get another round", () => {
  const spec = problem(
    { "insertion-2": hands("right"), reopen: `echo '{"verdict": "new"}'` },
    { "search.independenceRounds": 3 },
  );
  spec.write({ "agent.sh": `[ "$HOLDSHORT_ROUND" != 1 ] || { ${hands("bad")}; exit; }\n${spec.read("agent.sh")}` });
  expect(spec.solve().data).toMatchObject({ result: "verified", rounds: 2 });
});

test("a statistical pass shows what the oracle printed, and may be overfitted", () => {
  const changes = {
    [`${V}.soundness`]: "statistical",
    [`${V}.ceiling`]: "Only these.",
    "success.returnPolicy": "strongest-partial-allowed",
  };
  const spec = problem({ insertion: hands("right") }, changes).write({
    "oracle.sh": "grep -qx right a.txt && echo margin=$((190 + 3))",
  });
  expect(spec.solve().data.markdown).toMatch(/overfitted.*margin=193/s);
});
