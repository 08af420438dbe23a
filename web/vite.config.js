import { defineConfig } from "vite";
import { noteBundled, pageNotices } from "../scripts/notices/vite.js";
import { offline } from "./offline/plugin.js";

export default defineConfig({
  // Relative addresses let the page be served from any folder.
  base: "./",
  // The one large chunk is the player that Publish writes into its file.
  build: { modulePreload: { polyfill: false }, assetsInlineLimit: 0, chunkSizeWarningLimit: 800 },
  plugins: [pageNotices(), offline()],
  worker: { format: "es", plugins: () => [noteBundled()] },
});
