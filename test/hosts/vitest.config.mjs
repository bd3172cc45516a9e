import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["test/hosts/nights.mjs"], testTimeout: 400_000, maxConcurrency: 4 } });
