import { defineConfig } from "@playwright/test";

// No trace, video or screenshot is taken, and the reporter is the lightest.
export default defineConfig({
  fullyParallel: true,
  reporter: "dot",
  use: {
    baseURL: process.env.BENCH_SHOP,
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: process.env.TURNOUT_CHROME },
  },
});
