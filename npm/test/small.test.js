import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { repository } from "./browser.js";

/** A process loads one build for good, so each gets its own. */
function answers(build) {
  const program = `
    import { Game, init, odds } from "lanista";
    await init(import.meta.resolve("lanista/${build}"));
    const [you, foe] = ["5/10/10", "8/11/10"];
    console.log(odds({ you, foe }), odds({ you, foe, rules: "arena", opponent: "perfect" }));
    console.log(Game.fight({ rules: "arena", foe: { driver: "perfect" } }, 3).save());`;
  const words = ["--input-type=module", "--eval", program];
  return execFileSync(process.execPath, words, { cwd: repository("npm"), encoding: "utf8" });
}

test("the small build gives the fast one's answers, to the last bit", () => {
  const fast = answers("lanista.wasm");
  assert.match(fast, /error_bound.*lanista-record/s);
  assert.equal(answers("lanista-small.wasm"), fast);
});
