import { defineConfig } from "@playwright/test";

const PORT = 4179;
/** The site is tried under a path, where an absolute address in it would fail. */
const PATH = "/some/folder/";

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  projects: [
    { name: "tests", testMatch: "*.spec.ts", fullyParallel: true },
    { name: "bench", testMatch: "*.bench.ts", timeout: 900_000 },
  ],
  use: {
    baseURL: `http://127.0.0.1:${PORT}${PATH}`,
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
  webServer: {
    command: `npx vite preview --host 127.0.0.1 --port ${PORT} --strictPort --base ${PATH}`,
    port: PORT,
  },
});
