import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { build } from "./support/daemon.mjs";

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
if (!executablePath) throw new Error("chromium is not on PATH; set CHROMIUM to its path");

export default {
  outputDir: join(build, "tests/browser/results"),
  testMatch: process.env.BENCH ? "*.bench.mjs" : "*.spec.mjs",
  reporter: "list",
  forbidOnly: true,
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    viewport: { width: 1366, height: 768 },
    launchOptions: { executablePath, args: ["--disable-gpu", "--disable-quic"] },
  },
};
