import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { init, odds } from "lanista";
import { repository } from "./browser.js";

test("lanista-small.wasm still names the engine, as an export and as a file", async () => {
  await init(import.meta.resolve("lanista/lanista-small.wasm"));
  assert.ok(odds({ you: "5/10/10", foe: "8/11/10" }).error_bound < 1e-6);
  const built = (name) => readFileSync(repository(`npm/dist/${name}`));
  assert.ok(built("lanista-small.wasm").equals(built("lanista.wasm")));
});
