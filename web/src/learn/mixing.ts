import { type Lesson, lesson, lessonRound } from "lanista";
import { exact, percent } from "lanista/internal";
import { chart, type Plot } from "../shell/chart.ts";
import { slider } from "../shell/controls.ts";
import { button, type Child, fill, h, heading, link, note, panel, row, spread, stack, svg } from "../shell/dom.ts";
import { figures, key, table } from "../shell/figures.ts";

type Blow = "bash" | "stab";

const ROUNDS_SHOWN = 30;
const ROUNDS_BY_DICE = 100;
/** He has all but forgotten the blows before these. */
const ROUNDS_REMEMBERED = 200;

function payoffs(game: Lesson): Child {
  const cells = (...damages: number[]) => damages.map((damage) => h("td", {}, damage ? String(damage) : "dodged"));
  const grid = table({
    caption: "The damage that you do. Here the right dodge always works.",
    columns: ["You", "He ducks", "He parries"],
    rows: [
      ["Bash", cells(game.bash_on_duck, game.bash_on_parry)],
      ["Stab", cells(game.stab_on_duck, game.stab_on_parry)],
    ],
  });
  grid.classList.add("ruled");
  return grid;
}

/** Blow after blow against the foe who looks for patterns. */
function sparring(game: Lesson, bashShare: () => number): HTMLElement {
  let rounds: { blow: Blow; damage: number }[] = [];
  const [told, tally] = [h("p", { role: "status" }), stack()];

  const strike = (blow: Blow) => {
    const earlier = rounds.slice(-ROUNDS_REMEMBERED).map((round) => round.blow);
    const { expected_bash, dodge, damage } = lessonRound([...earlier, blow]);
    rounds.push({ blow, damage });
    const result = damage ? `lands for ${damage}` : "is dodged";
    return `He put a bash at ${percent(exact(expected_bash), 0)}, and chose to ${dodge}. Your ${blow} ${result}.`;
  };
  const show = (text: string) => {
    told.textContent = text;
    const mean = rounds.reduce((sum, { damage }) => sum + damage, 0) / rounds.length;
    const marks = rounds
      .slice(-ROUNDS_SHOWN)
      .map(({ blow, damage }) => h("span", { class: damage > 0 && "landed" }, blow === "bash" ? "B" : "S"));
    fill(
      tally,
      figures([
        ["Blows", String(rounds.length)],
        ["Your damage a blow", rounds.length ? mean.toFixed(2) : "–"],
        ["To aim for", game.value.toFixed(2)],
      ]),
      marks.length > 0 && h("div", { class: "rounds", "aria-hidden": "true" }, marks),
    );
  };
  const byDice = () => {
    rounds = [];
    for (let round = 0; round < ROUNDS_BY_DICE; round++) strike(Math.random() < bashShare() ? "bash" : "stab");
    show(`Dice chose ${ROUNDS_BY_DICE} blows for you, each a bash with a chance of ${percent(exact(bashShare()))}.`);
  };
  const reset = () => {
    rounds = [];
    show("He watches your blows, and looks for a pattern. Try to keep him guessing.");
  };
  reset();

  const blows = spread(
    button("Bash", () => show(strike("bash")), "primary"),
    button("Stab", () => show(strike("stab")), "primary"),
  );
  const others = row(button(`Let dice play my mix, ${ROUNDS_BY_DICE} times`, byDice), button("Start again", reset));
  return panel("1 · Try to outguess him", payoffs(game), blows, told, tally, others);
}

function drawMix({ x, y, line, level, foot }: Plot, share: number): Child {
  const [none, all, now] = [lesson(0), lesson(1), lesson(share)];
  const top = Math.max(none.against_duck, all.against_parry);
  const ends = (damage: (at: Lesson) => number) => [none, all].map((at, across) => [across, damage(at) / top] as const);
  const floor = ends((at) => at.punished).toSpliced(1, 0, [now.best_bash_share, now.value / top]);
  return [
    [0, 0.5, 1].map((height) => level(height, String(height * top))),
    [0, 0.25, 0.5, 0.75, 1].map((across) => foot(across, percent(exact(across), 0))),
    line(
      "foe",
      ends((at) => at.against_duck),
      "thin",
    ),
    line(
      "stone",
      ends((at) => at.against_parry),
      "thin",
    ),
    line("you", floor),
    svg("line", { class: "line thin dashed tone-ink", x1: x(share), x2: x(share), y1: y(0), y2: y(1) }),
    svg("circle", { class: "solid tone-you", cx: x(share), cy: y(now.punished / top), r: 7 }),
  ];
}

function verdict(share: number, { best_bash_share, punished, value }: Lesson): string {
  const damage = punished.toFixed(2);
  const answer = `A mix of ${percent(exact(best_bash_share))} bashes is unexploitable: you do ${value.toFixed(2)} a blow whatever he does, even if you tell him your plan.`;
  if (percent(exact(share)) === percent(exact(best_bash_share))) return answer;
  if (Math.abs(share - best_bash_share) < 0.005) return `Very close: you do ${damage} a blow. ${answer}`;
  const [often, dodge] = share > best_bash_share ? ["bash", "ducks"] : ["stab", "parries"];
  return `You ${often} too often. Once he notices, he always ${dodge}, and you do only ${damage} a blow.`;
}

export function mixingLesson(): Child {
  const bashes = slider({ label: "Bashes, %", min: 0, max: 100, value: 75, fine: true });
  const share = () => bashes.value() / 100;
  const graph = chart("Damage a blow against each dodge, by the share of bashes", (plot) => drawMix(plot, share()));
  const [earned, told] = [stack(), h("p", { role: "status" })];
  const update = () => {
    const now = lesson(share());
    graph.redraw();
    fill(
      earned,
      figures([
        [key("foe", "If he ducks"), now.against_duck.toFixed(2)],
        [key("stone", "If he parries"), now.against_parry.toFixed(2)],
        [key("you", "If he knows your mix"), now.punished.toFixed(2)],
      ]),
    );
    told.textContent = verdict(share(), now);
  };
  update();
  bashes.element.addEventListener("input", update);

  const mix = panel("2 · Find the mix that he cannot punish", bashes.element, graph.element, earned, told);
  const game = lesson(share());
  const harder = game.bash_on_parry > game.stab_on_duck ? "bash" : "stab";
  const onward = note(
    "A real turn is the same puzzle, with six manoeuvres a side. ",
    link("#/learn/turn", "See the whole turn"),
    ".",
  );
  return [
    heading(
      "Why you must mix",
      `One turn of Gladiators, pared down. Here the ${harder} hurts more, so why not always ${harder}?`,
    ),
    h("div", { class: "halves" }, sparring(game, share), mix),
    onward,
  ];
}
