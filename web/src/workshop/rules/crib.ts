import { button, h, note, stack } from "../../shell/dom.ts";
import { cribList } from "../part.ts";

const SCRIPTS = [
  ["d20, 2d6, d(my.size)", "Dice. They are rolled each time that they are read."],
  ["4d6kh3, 2d20kl1, d6!, 2d6ro1", "Keep the highest or the lowest, explode, or roll again once."],
  ["chance(1/3)", "True one time in three."],
  ["5d6cs>=5", "How many of five dice show 5 or more."],
  ["my.hp, their.hp", "An attribute or a counter. It is rounded down, and stays from 0 to its full value."],
  ["their.hp -= d6", "Also = and +=."],
  ["let roll = d20", "Names a value, to use it twice."],
  ["if roll > 10:", "With elif and else. Indent the lines that belong to it."],
  ["repeat 2: swing(d20)", "Does a block twice. swing is a function of your own."],
  ["again", "Where turns alternate, the same side has the next go too."],
  ["== != < <= > >= and or not", "Tests. Also roll in (19, 20), and 4 if lucky else 1."],
  ["min, max, abs, floor, ceil, round, clamp, full", "full(my.hp) is its unwounded value."],
  ["their.move == guard", "What they chose this turn, if both choose at once. their.last is the turn before."],
  ['say "{my.name} hits for {roll}."', "A line of the telling."],
  ["end win", "Ends the bout. Also loss, draw and escape."],
  ["play strike(3), guard", "In a habit: picks one by weight, among those on offer."],
] as const;

const TABLES = [
  ['attributes = ["hp", "might"]', "What a fighter is made of. Give each a value under [you] and [foe]."],
  ['life = "hp"', "At 0 of this, a fighter has fallen."],
  ["[counters]\nrage = { most = 3 }", "What each fighter counts in a bout, from 0. [shared] has one for both."],
  ["[moves.NAME]", "does is its script, when says if it is on offer, uses limits it, and help is shown to the player."],
  ['[functions.NAME]\ntakes = ["roll"]', "does is a script to use in many places, or gives a formula."],
  [
    '[fighters.NAME]\nmoves = ["bite"]',
    "A fighter with a name, and moves of his own. [defaults] has what he leaves out.",
  ],
  ["[bout]", 'turns is "together", "in-order" or "alternate". upkeep is a script for the end of each turn.'],
  ["[habits]", "A script for each way that a foe can choose. Name one under [foe], or in the Cast."],
  ["[recovery], [rewards.NAME]", "Scripts for after a win."],
  ["[wording]", "title, summary, win, loss and the other words on the screen."],
] as const;

/** The rule language at a glance. */
export function crib(addMove: () => void) {
  const add = button("Add a move to start from", addMove);
  const older = note("This is a version 1 file: it sets Gladiators’ numbers. For scripts, start from another duel.");
  const whole = h("details", {}, h("summary", {}, "The whole reference"));
  whole.addEventListener("toggle", async () => whole.append((await import("./reference.ts")).reference()), {
    once: true,
  });
  const element = stack(
    older,
    h(
      "div",
      { class: "row" },
      add,
      h("small", {}, "Ctrl+Space lists what can be typed. Point at dice to see their chances."),
    ),
    h("h2", {}, "In a script"),
    cribList(SCRIPTS),
    h("h2", {}, "In the file"),
    cribList(TABLES),
    whole,
  );
  const show = (version: number | undefined) => {
    add.disabled = version !== 2;
    older.hidden = version !== 1;
  };
  return { element, show };
}
