import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function onPath(program: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
}

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // Generous, since they only ever run out when something is broken.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { actionTimeout: 20_000 },
  // A name other than localhost gives the page no more than it has on a LAN over plain HTTP.
  projects: [
    {
      name: "chromium",
      use: {
        launchOptions: {
          executablePath: process.env.CHROMIUM ?? onPath("chromium"),
          args: [
            "--host-resolver-rules=MAP board.test 127.0.0.1",
            "--no-proxy-server",
            "--disable-gpu",
          ],
        },
      },
    },
    {
      name: "firefox",
      testIgnore: "connect.spec.ts",
      use: {
        browserName: "firefox",
        // Firefox as Mozilla ships it, which later releases of Playwright fail to drive.
        channel: "moz-firefox",
        launchOptions: {
          executablePath: process.env.FIREFOX ?? onPath("firefox"),
          firefoxUserPrefs: { "network.dns.localDomains": "board.test", "network.proxy.type": 0 },
        },
      },
    },
  ],
});
