import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.mjs"],
    setupFiles: ["test/support/isolate.mjs"],
    // Tests mostly wait for other processes, so no core is held back.
    maxWorkers: "100%",
    // Only a guard against a hang: no test asserts how long anything takes.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
