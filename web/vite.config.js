import { defineConfig } from "vite";
import { noteBundled, pageNotices } from "../scripts/notices/vite.js";
import { offline } from "./offline/plugin.js";

/** The development server styles the page with inline elements, which the built page's policy refuses. */
const withoutPolicy = {
  name: "without-policy",
  apply: "serve",
  transformIndexHtml: (html) => html.replace(/<meta http-equiv="Content-Security-Policy"[^>]*>/, ""),
};

export default defineConfig({
  // Relative addresses let the page be served from any folder.
  base: "./",
  // The one large chunk is the player that Publish writes into its file.
  build: { modulePreload: { polyfill: false }, assetsInlineLimit: 0, chunkSizeWarningLimit: 800 },
  plugins: [pageNotices(), offline(), withoutPolicy],
  worker: { format: "es", plugins: () => [noteBundled()] },
});
