import { defineConfig } from "vite";
import { noteBundled, pageNotices } from "../scripts/notices/vite.js";
import { offline } from "./offline/plugin.js";

/** The development server styles the page with inline elements, which the built page's policy refuses. */
const withoutPolicy = {
  name: "without-policy",
  apply: "serve",
  transformIndexHtml: (html) => html.replace(/<meta http-equiv="Content-Security-Policy"[^>]*>/, ""),
};

import { preloadEngine } from "./scripts/preload-engine.js";

export default defineConfig({
  // Relative addresses let the page be served from any folder.
  base: "./",
  // The large chunks are the scripts that Publish writes into its files, each with the engine inside.
  build: { modulePreload: { polyfill: false }, assetsInlineLimit: 0, chunkSizeWarningLimit: Number.POSITIVE_INFINITY },
  plugins: [preloadEngine(), pageNotices(), offline(), withoutPolicy],
  worker: { format: "es", plugins: () => [noteBundled()] },
});
