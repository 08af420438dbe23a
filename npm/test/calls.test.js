import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Story } from "inkjs";
import * as lanista from "lanista";
import { InkHost } from "lanista/ink";
import { repository } from "./browser.js";

const { Game, LanistaError, odds } = lanista;
assert.throws(() => odds(), /await init\(\)/);
await assert.rejects(lanista.init(new Uint8Array(8)), WebAssembly.CompileError);
await lanista.init();

const duel = { game: "gladiators", you: { fighter: "5/10/10" }, foe: { fighter: "8/11/10" }, single: true };
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);

test("Battle of Numbers is won by leaving the safe numbers, however large", () => {
  const game = Game.start({ game: "numbers", goal: 7, limit: 3, single: true });
  assert.equal(game.hint("move").count, "2");
  game.take(2);
  game.take(BigInt(game.view.goal) - 1n);
  assert.deepEqual([game.view.phase, game.view.winner], ["over", "you"]);
  const huge = Game.start({ game: "numbers", goal: String(2n ** 59n + 1n), limit: 3, two_players: true }, 2n ** 63n);
  huge.take(2);
  assert.deepEqual([huge.view.goal, huge.seed], [String(2n ** 59n - 1n), String(2n ** 63n)]);
});

test("odds match a bout that is worked by hand", () => {
  // Every blow kills and he only bashes, so a draw takes three dodges, each of 10 in 20.
  const question = { you: "4/1/10", foe: "4/1/0", opponent: "bash", tactic: "duck", turn_limit: 3 };
  near(odds(question).draw, 1 / 8);
  near(odds({ ...question, tactic: "stab" }).both_die, 1);
});

test("a saved game goes on as the original does, as text, bytes or an object", () => {
  const game = Game.start(duel, 7);
  game.turn("stab");
  const saved = [game.save(), Buffer.from(`\ufeff${game.save()}`, "utf16le"), JSON.parse(JSON.stringify(game))];
  game.turn("bash");
  for (const copy of saved.map(Game.load)) {
    copy.turn("bash");
    assert.equal(copy.save(), game.save());
  }
});

test("a review covers each turn, and a branch starts from any of them", () => {
  const game = Game.fight({ you: duel.you, foe: duel.foe }, 7);
  const { turns } = game.review().bouts[0];
  assert.equal(turns.length, game.events.filter((event) => event.type === "moved").length / 2);
  assert.equal(game.branch(turns[1].at).view.turn, 2);
});

test("the teletype plays the same game", () => {
  const game = Game.start(duel, 7);
  assert.match(game.teletype().prompt, /MANOEUVRE/);
  game.teletype("stab");
  assert.equal(game.view.you.last, "stab");
});

test("the author's and the teacher's questions are answered", () => {
  const csv = "name,strength,constitution,dexterity\nOx,8,6,4\nFox,4,5,15\n";
  assert.equal(lanista.roster(Buffer.from(csv))[1].fighter.dexterity, 15);
  const fox = odds({ you: "4/5/15", foe: "8/6/4" }).win;
  near(lanista.balance(csv).best[1][0], fox);
  near(lanista.career({ you: "4/5/15", foe: "8/6/4" }, 1).win, fox);
  const axis = (attribute, from, to) => ({ side: "you", attribute, from, to });
  const axes = { rows: axis("strength", 4, 5), columns: axis("dexterity", 15, 16) };
  near(lanista.heatMap({ you: "1/5/1", foe: "8/6/4", ...axes }).win[0][0], fox);
  assert.equal(Object.keys(lanista.audit({ rules: "arena", matches: ["4/4/8"] }).ban_cost).length, 6);
  const pure = lanista.lesson(1);
  near(pure.against_duck, pure.bash_on_duck);
  assert.equal(lanista.lessonRound(Array(30).fill("bash")).expected_bash > 0.5, true);
});

test("a designer's questions are answered: the cost, a sweep, its charts, and a hero's tuning", () => {
  // One die against one, and the defender wins a tie.
  const question = { rules: "siege", you: "1", foe: "1" };
  near(odds({ ...question, detail: true }).left.you.armies.mean, 15 / 36);
  const asked = { question, vary: ["you.armies=1..5"], target: 0.5 };
  const { points, reaches } = lanista.sweep(asked);
  near(points[0].win, 15 / 36);
  assert.deepEqual([points.length, reaches], [5, { "you.armies": 2 }]);
  const { report } = lanista.report({ type: "sweep", ...asked });
  assert.ok(report.charts[0].html.includes("41.7%") && report.page.includes(report.charts[0].html));
  const { changes } = lanista.tuneFight(question, { target: points[2].win, change: ["you.armies"] });
  assert.deepEqual(changes, [{ name: "you.armies", before: 1, after: 3 }]);
});

test("errors say what, where and what to try, and change nothing", () => {
  const game = Game.start(duel, 7);
  const before = game.save();
  assert.throws(() => game.next(), { name: "LanistaError", kind: "illegal_move" });
  assert.throws(() => game.turn("kick"), /kick/);
  assert.throws(() => odds({ range: Number.NaN }), /range cannot be NaN/);
  assert.throws(() => odds({ margin: 2 }), { kind: "invalid" });
  assert.throws(() => Game.load("{"), { kind: "record" });
  assert.throws(() => Game.load(new Uint8Array(17 << 20)), { kind: "too_large" });
  const rules = "version = 1\nbouts = 3";
  const fault = { kind: "rules", line: 2, suggestion: "did you mean `bout`?" };
  for (const call of [() => odds({ rules }), () => Game.start({ ...duel, rules }), () => lanista.audit({ rules })]) {
    assert.throws(call, fault);
    assert.throws(call, (error) => new LanistaError(structuredClone(error.toJSON())).message === error.message);
  }
  assert.equal(game.save(), before);
  game.close();
  game.close();
  assert.throws(() => game.view, /is open/);
});

test("progress rises, and a callback that throws or calls back leaves the module usable", () => {
  const long = { you: "5/100/10", foe: "8/100/10" };
  const shares = [];
  const { win } = odds(long, (share) => shares.push(share));
  assert.ok(shares.length > 1 && shares.every((share, index) => share >= (shares[index - 1] ?? 0) && share <= 1));
  assert.throws(() => odds(long, () => assert.fail("mine")), /mine/);
  assert.throws(() => odds(long, () => odds()), /progress callback/);
  assert.equal(odds(long).win, win);
});

test("an ink story waits for its fight, across a save", () => {
  const source = readFileSync(repository("crates/cli/tests/fixtures/stories/bridge.ink.json"), "utf8");
  const first = InkHost.bind(new Story(lanista.decode(source)), { seed: 1 });
  while (first.story.canContinue) first.continue();
  first.story.ChooseChoiceIndex(0);
  while (!first.game) first.continue();
  first.game.turn("stab");
  assert.throws(() => first.continue(), { kind: "illegal_move" });

  const { host, page } = InkHost.load(first.save(source, ["Before."]), (source) => new Story(source));
  assert.deepEqual([page, host.game.view], [["Before."], first.game.view]);
  while (host.game.view.phase === "playing") host.game.turn("close");
  let told = "";
  while (host.story.canContinue) told += host.continue().text;
  assert.equal(told, "The river carries you home.");
});
