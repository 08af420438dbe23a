// Finds the works of others that go into what we ship.
// A work is { name, version, license, authors, folder }, and a crate also has its repository.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const repository = new URL("../..", import.meta.url);
const cargo = (...words) => execFileSync("cargo", words, { cwd: repository, encoding: "utf8", maxBuffer: 1 << 26 });

/** It and the crates inside it all offer this licence. */
const STANDARD_LIBRARY = {
  name: "The Rust standard library",
  license: "Apache-2.0",
  authors: ["The Rust Project Developers"],
};

/** What is linked into one of our crates when it is built for a target. Macros and build scripts are not. */
export function cratesIn(crate, target) {
  const options = ["--edges", "normal,no-proc-macro", "--prefix", "none"];
  const tree = cargo("tree", "--quiet", "--package", crate, "--target", target, ...options);
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  const { packages } = JSON.parse(cargo("metadata", "--quiet", "--format-version", "1", "--filter-platform", target));
  const crates = packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((found) => ({ ...found, folder: dirname(found.manifest_path) }));
  return [STANDARD_LIBRARY, ...crates];
}

/** The two modules are built together, so the engine too may keep a little of what the reader of workbooks needs. */
export const cratesInWebAssembly = () =>
  ["lanista-wasm", "lanista-wasm-workbook"].flatMap((crate) => cratesIn(crate, "wasm32-unknown-unknown"));

/** The npm packages that hold these files, which a bundler has read. */
export function packagesOf(files) {
  const folders = files.flatMap(
    (file) => file.replaceAll("\\", "/").match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  return [...new Set(folders)].map((folder) => {
    const { name, version, license, author = [] } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return { name, version, license, authors: [author.name ?? author].flat(), folder };
  });
}
