// Compiles the engine to WebAssembly, and writes it into src/generated with its glue and the protocol's schema.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { shrink } from "./shrink.js";

const TARGET = "wasm32-unknown-unknown";
/** Keeps the builder's own folders out of what is published. */
const NO_HOME = `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=`;
const BUILDS = [
  { file: "lanista.wasm", profile: "wasm", flags: ["-Ctarget-feature=+simd128"], shrinkLevel: 0 },
  { file: "lanista-small.wasm", profile: "wasm-small", flags: [], shrinkLevel: 2 },
];

const generated = fileURLToPath(new URL("../src/generated", import.meta.url));
const cargo = (...words) => execFileSync("cargo", words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
const targets = JSON.parse(cargo("metadata", "--no-deps", "--format-version", "1")).target_directory;

const glues = new Set();
for (const { file, profile, flags, shrinkLevel } of BUILDS) {
  const rustflags = `target.${TARGET}.rustflags=${JSON.stringify([...flags, NO_HOME])}`;
  cargo("build", "--package", "lanista-wasm", "--profile", profile, "--target", TARGET, "--config", rustflags);
  // This program solves nothing, so it need not wait for an optimised library.
  const binder = [
    "--example",
    "bindings",
    "--features",
    "bindings",
    "--config",
    "profile.dev.package.lanista.opt-level=0",
  ];
  cargo(
    "run",
    "--package",
    "lanista-wasm",
    ...binder,
    "--",
    join(targets, TARGET, profile, "lanista_wasm.wasm"),
    generated,
  );

  const bound = join(generated, "binding_bg.wasm");
  writeFileSync(join(generated, file), shrink(readFileSync(bound), shrinkLevel));
  for (const unused of [bound, `${bound}.d.ts`]) rmSync(unused);
  glues.add(readFileSync(join(generated, "binding.js"), "utf8"));
}
if (glues.size > 1) throw new Error("the builds need different glue, but the package has room for one");
