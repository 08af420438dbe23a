// Inky plays a story with nothing bound, so every call must have a fallback that lets the author go on.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Story } from "inkjs";
import { circus, compile, sources } from "./stories.js";

/**
 * The text of one preview.
 * @param {string} json
 * @param {(choices: string[]) => number} pick
 */
function preview(json, pick, seed = 0) {
  const story = new Story(json);
  story.allowExternalFunctionFallbacks = true;
  story.state.storySeed = seed;
  let text = story.ContinueMaximally();
  while (story.currentChoices.length > 0) {
    story.ChooseChoiceIndex(pick(story.currentChoices.map((choice) => choice.text)));
    text += story.ContinueMaximally();
  }
  return text;
}

/**
 * @param {string} name
 * @param {string[]} picks
 */
function previewFixture(name, picks) {
  const source = sources().find((path) => path.endsWith(name));
  assert.ok(source);
  return preview(compile(source), (choices) => choices.indexOf(picks.shift() ?? ""));
}

test("the author picks the outcome of each game", () => {
  assert.match(previewFixture("bridge.ink", ["Fight him", "win"]), /Marcus fights Troll.*You cross/s);
  assert.match(previewFixture("bridge.ink", ["Play him for the toll", "loss"]), /He keeps your purse/);
  const fights = previewFixture("calls.ink", ["Fights", "draw", "yield", "both_die"]);
  assert.match(fights, /game: none.*First: draw.*Second: yield. Third: both_die/s);
  assert.match(previewFixture("calls.ink", ["Wounds"]), /Trained: 5\/10\/10.*Odds: 50.*Settled: (win|loss)/s);
});

test("Circus Maximus previews to an ending, whatever is picked", () => {
  const json = readFileSync(`${circus}.json`, "utf8");
  let state = 1;
  /** @param {string[]} choices */
  const pick = (choices) => {
    state = (state * 48271) % 2147483647;
    return state % choices.length;
  };
  for (let seed = 0; seed < 50; seed++) {
    const text = preview(json, pick, seed);
    assert.match(text, /THE END: /);
    assert.doesNotMatch(text, /LANISTA/);
  }
});
