import { expect, test } from "vitest";
import { launcherRunner } from "../../src/exec/launcher-runner.ts";
import { plainRunner } from "../../src/exec/plain-runner.ts";

test("a launcher that drops the environment still passes on the seed and the scratch folder, and keeps its own PATH", async () => {
  const env = { HOLDSHORT_SEED: "7", HOLDSHORT_SCRATCH: "/it's here", PATH: `/ours:${process.env.PATH}` };
  const runner = launcherRunner("env -i PATH=/usr/bin:/bin", plainRunner);
  const { stdout } = await runner.run('echo "$HOLDSHORT_SEED $HOLDSHORT_SCRATCH $PATH"', {
    cwd: "/",
    env,
    seconds: 60,
  });
  expect(stdout).toBe("7 /it's here /usr/bin:/bin\n");
});
