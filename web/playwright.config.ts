import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

export default defineConfig({
  testDir: "tests",
  timeout: 180_000,
  expect: { timeout: 15_000 },
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  projects: [
    { name: "served", testIgnore: "site/**" },
    // These two need `scripts/build-site`.
    { name: "shared", testIgnore: "site/**", grep: /@site/, use: { onSite: true } },
    { name: "site", testMatch: "site/*.spec.ts" },
    { name: "bench", testMatch: "site/*.bench.ts" },
  ],
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 15_000,
    reducedMotion: "reduce",
    launchOptions: { executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) },
  },
});
