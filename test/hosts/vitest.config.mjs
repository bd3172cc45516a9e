import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/hosts/nights.mjs"], testTimeout: 180_000, sequence: { concurrent: true }, maxConcurrency: 4 },
});
