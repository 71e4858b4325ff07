import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site stand under any path of any host.
  base: "./",
  appType: "mpa",
  worker: { format: "es" },
  build: { modulePreload: false },
});
