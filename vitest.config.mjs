import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.mjs"],
    setupFiles: ["test/support/isolate.mjs"],
    // A worker loads src once, not once a file. So a test must leave modules as it found them: no `vi.mock`.
    isolate: false,
    // Tests mostly wait for other processes, so no core is held back.
    maxWorkers: availableParallelism() + 1,
    // Only a guard against a hang: no test asserts how long anything takes.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
  plugins: [
    {
      // Under `development`, micromark is a slow build that we do not ship. A plain setting is only added to the default.
      name: "shipped-builds",
      configResolved({ ssr }) {
        ssr.resolve.conditions.splice(0, Infinity, "node");
      },
    },
  ],
});
