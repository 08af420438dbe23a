import { notices } from "./text.js";
import { cratesInWebAssembly, packagesOf } from "./works.js";

const bundled = [];

/** Notes what goes into a bundle. Vite bundles each worker apart, so its plugins need this too. */
export const noteBundled = () => ({
  name: "note-bundled",
  renderChunk(_, { moduleIds }) {
    bundled.push(...moduleIds);
  },
});

/** Writes NOTICES.txt beside the page. */
export const pageNotices = () => ({
  ...noteBundled(),
  name: "page-notices",
  generateBundle() {
    const source = notices([...cratesInWebAssembly(), ...packagesOf(bundled)]);
    this.emitFile({ type: "asset", fileName: "NOTICES.txt", source });
  },
});
