import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** With no earlier run to go by, vitest starts the largest files first, and these are small and slow. */
class SlowestFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) => /\/(installed|examples|readers)\.(slow\.)?test\.mjs$/.test(moduleId);
    return (await super.sort(files)).toSorted((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig({
  test: {
    include: ["test/**/*.test.mjs"],
    // As in CI, a missing snapshot fails. Only `-u` writes one.
    update: "none",
    setupFiles: ["test/support/isolate.ts"],
    // A worker loads src once, not once a file. So a test must leave modules as it found them: no `vi.mock`.
    isolate: false,
    // Tests mostly wait for other processes, so no core is held back.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowestFirst },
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
