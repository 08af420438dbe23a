/** Writes the service worker beside the built page, with the list of this release's files. */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { minify, transformWithOxc } from "vite";

const SOURCE = fileURLToPath(new URL("service-worker.ts", import.meta.url));
const NAME = "service-worker.js";

/** A chunk, with all that it loads at once. */
function withNeeds(bundle, name, found = new Set()) {
  if (found.has(name)) return found;
  const { imports, viteMetadata } = bundle[name];
  // The worker's script is among the assets. A game may need it at any move.
  for (const file of [name, ...viteMetadata.importedCss, ...viteMetadata.importedAssets]) found.add(file);
  for (const imported of imports) withNeeds(bundle, imported, found);
  return found;
}

function release(folder, bundle) {
  const files = readdirSync(folder, { recursive: true }).filter((file) => statSync(join(folder, file)).isFile());
  const paths = files.map((file) => file.replaceAll(sep, "/")).sort();
  const assets = paths.filter((path) => path.startsWith("assets/"));
  const entry = Object.values(bundle).find(({ isEntry }) => isEntry).fileName;
  const others = paths.filter((path) => !assets.includes(path) && ![NAME, "index.html"].includes(path));
  const hash = createHash("sha256");
  for (const path of ["index.html", ...others]) hash.update(readFileSync(join(folder, path)));
  return {
    entry,
    assets: Object.fromEntries(assets.map((path) => [path, statSync(join(folder, path)).size])),
    first: [...withNeeds(bundle, entry)],
    others,
    // So that a change to those alone, or to the markup, is an update too.
    edition: hash.digest("hex").slice(0, 12),
  };
}

export const offline = () => ({
  name: "lanista-offline",
  apply: "build",
  writeBundle: {
    order: "post",
    sequential: true,
    async handler({ dir }, bundle) {
      const { code } = await transformWithOxc(readFileSync(SOURCE, "utf8"), SOURCE);
      // With this line, a classic script would be refused.
      const script = code.replace(/^export \{\};$/m, "");
      const list = `const RELEASE = ${JSON.stringify(release(dir, bundle))};\n`;
      writeFileSync(join(dir, NAME), list + (await minify(NAME, script)).code);
    },
  },
});
