// Compiles the engine and the reader of workbooks to WebAssembly, in src/generated with their glue.
import { execFileSync } from "node:child_process";
import { renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
/** Keeps the builder's own folders out of what is published. */
const NO_HOME = `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=`;
const RUSTFLAGS = `target.${TARGET}.rustflags=${JSON.stringify([NO_HOME])}`;
const MODULES = [
  { crate: "lanista-wasm", glue: "binding", file: "lanista.wasm" },
  { crate: "lanista-wasm-workbook", glue: "workbook", file: "lanista-workbook.wasm" },
];

const generated = fileURLToPath(new URL("../src/generated", import.meta.url));
const cargo = (...words) => execFileSync("cargo", words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
const targets = JSON.parse(cargo("metadata", "--no-deps", "--format-version", "1")).target_directory;

// In one build they share the library. Each module then keeps only what it calls.
const packages = MODULES.flatMap(({ crate }) => ["--package", crate]);
cargo("build", ...packages, "--profile", "wasm", "--target", TARGET, "--config", RUSTFLAGS);

for (const { crate, glue, file } of MODULES) {
  const compiled = join(targets, TARGET, "wasm", `${crate.replaceAll("-", "_")}.wasm`);
  cargo("run", "--package", "lanista-wasm-glue", "--example", "bindings", "--", compiled, generated, glue);

  const bound = join(generated, `${glue}_bg.wasm`);
  renameSync(bound, join(generated, file));
  rmSync(`${bound}.d.ts`);
}
