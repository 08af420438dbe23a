// Compiles the engine and the reader of workbooks to WebAssembly, in src/generated with their glue and the schema.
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
  { crate: "lanista-wasm", profile: "wasm", glue: "binding", file: "lanista.wasm" },
  { crate: "lanista-wasm-workbook", profile: "wasm-workbook", glue: "workbook", file: "lanista-workbook.wasm" },
];
/** The program that writes the glue solves nothing, so it need not wait for an optimised library. */
const BINDER = [
  "--example",
  "bindings",
  "--features",
  "bindings",
  "--config",
  "profile.dev.package.lanista.opt-level=0",
];

const generated = fileURLToPath(new URL("../src/generated", import.meta.url));
const cargo = (...words) => execFileSync("cargo", words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
const targets = JSON.parse(cargo("metadata", "--no-deps", "--format-version", "1")).target_directory;

for (const { crate, profile, glue, file } of MODULES) {
  cargo("build", "--package", crate, "--profile", profile, "--target", TARGET, "--config", RUSTFLAGS);
  const compiled = join(targets, TARGET, profile, `${crate.replaceAll("-", "_")}.wasm`);
  cargo("run", "--package", "lanista-wasm", ...BINDER, "--", compiled, generated, glue);

  const bound = join(generated, `${glue}_bg.wasm`);
  renameSync(bound, join(generated, file));
  rmSync(`${bound}.d.ts`);
}
