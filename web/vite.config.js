import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the page be served from any folder.
  base: "./",
  build: { modulePreload: { polyfill: false }, assetsInlineLimit: 0 },
  worker: { format: "es" },
});
