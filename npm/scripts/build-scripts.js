// Completes dist/ once tsc has written the modules.
import { cpSync } from "node:fs";

const path = (name) => new URL(`../${name}`, import.meta.url);
for (const name of ["binding.js", "binding.d.ts"])
  cpSync(path(`src/generated/${name}`), path(`dist/generated/${name}`));
cpSync(path("src/generated/lanista.wasm"), path("dist/lanista.wasm"));
