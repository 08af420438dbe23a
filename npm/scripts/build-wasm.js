// Compiles the engine to WebAssembly, and writes it into src/generated with its glue and the protocol's schema.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { shrink } from "./shrink.js";

const generated = fileURLToPath(new URL("../src/generated", import.meta.url));
const run = (program, ...words) =>
  execFileSync(program, words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
const cargo = (command, ...words) => run("cargo", command, "--package", "lanista-wasm", ...words);

const TARGET = "wasm32-unknown-unknown";
const targets = JSON.parse(run("cargo", "metadata", "--no-deps", "--format-version", "1")).target_directory;
cargo("build", "--profile", "wasm", "--target", TARGET);
cargo("run", "--example", "bindings", "--", join(targets, TARGET, "wasm", "lanista_wasm.wasm"), generated);

const bound = join(generated, "binding_bg.wasm");
writeFileSync(join(generated, "lanista.wasm"), shrink(readFileSync(bound)));
for (const unused of [bound, `${bound}.d.ts`]) rmSync(unused);
