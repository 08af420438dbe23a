import type { CheckedRules, Goal, TunedRoster } from "lanista";
import { exact, knownIn, percent } from "lanista/internal";
import { checkbox, field, options, select, tick } from "../../shell/controls.ts";
import { button, type Child, fill, h, note, noticeList, panel, row, scroller } from "../../shell/dom.ts";
import { amount, table } from "../../shell/figures.ts";
import { answer } from "../../solver/answer.ts";
import type { PlayerChoice } from "../answers/player.ts";
import { beyondTheCast, castCsv, matchedCast, readCast, type Setting } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import type { Draft } from "../project/draft.ts";
import type { CastRow } from "../project/project.ts";

type Monster = TunedRoster["monsters"][number];

const changesOf = ({ before, after }: Monster) =>
  Object.entries(after.fighter).filter(([attribute, value]) => value !== before.fighter[attribute]);

function drawMonster(monster: Monster, goal: Goal): [Child, ...Child[]] {
  const { name, target, before, after, reached } = monster;
  const figure = (foe: Monster["after"]) => {
    if (goal === "win") return percent(knownIn(foe, foe.win));
    const mean = foe[goal];
    return mean === undefined ? "none" : amount(mean, foe[`${goal}_margin`]);
  };
  const changes = changesOf(monster).map(([attribute, value]) =>
    h("div", {}, `${attribute} ${before.fighter[attribute]} → `, h("b", {}, String(value))),
  );
  const cells = [
    target === undefined ? "none" : goal === "win" ? percent(exact(target), 0) : String(target),
    figure(before),
    [h("b", {}, figure(after)), !reached && h("div", { class: "failed" }, "the nearest found")],
    changes.length > 0 ? changes : "none",
  ];
  return [name, cells.map((cell) => h("td", {}, cell))];
}

function tunedCast(setting: Setting, { monsters }: TunedRoster): CastRow[] {
  return matchedCast(setting).map((character, index) => {
    const read = readCast(setting).get(index)?.cells.get("name")?.value;
    const monster = monsters.find(({ name }) => name === read);
    const changes = (monster ? changesOf(monster) : []).map(([attribute, value]) => [attribute, String(value)]);
    return { ...character, ...Object.fromEntries(changes) };
  });
}

/** Proposes the least change to each foe that meets his target. Nothing changes until it is accepted. */
export function tuning(draft: Draft, signal: AbortSignal, player: PlayerChoice, accept: (cast: CastRow[]) => void) {
  const [hero, changeable] = [h("select"), h("div", { class: "row" })];
  const goal = select({ win: "Each foe’s target", cost: "The life that a win costs", length: "A bout’s turns" });
  const wanted = h("input", { type: "number", min: 0, step: "any", value: 5 });
  const howMuch = field("How much", wanted);
  const tune = button("Tune the foes", ask, "primary");
  const proposal = answer("tuneRoster", signal, (tuned) => {
    const grid = table({
      caption: {
        win: `The chance that ${tuned.hero.name} beats each foe.`,
        cost: `The life that a win over each foe costs ${tuned.hero.name}.`,
        length: `The turns of each bout of ${tuned.hero.name}.`,
      }[tuned.goal],
      columns: ["Foe", "Target", "Now", "Tuned", "Change"],
      rows: tuned.monsters.map((monster) => drawMonster(monster, tuned.goal)),
    });
    const take = () => {
      accept(tunedCast(draft.project, tuned));
      tune.focus();
    };
    const leave = () => {
      withdraw();
      tune.focus();
    };
    const hasChanges = tuned.monsters.some((monster) => changesOf(monster).length > 0);
    return [
      scroller("The tuned foes", h("div", { class: "ruled" }, grid)),
      hasChanges
        ? row(button("Accept", take, "primary"), button("Leave as it is", leave))
        : note("No change would bring a foe nearer to his target."),
      noticeList(beyondTheCast(draft.project, tuned.notices)),
    ];
  });

  const result = panel("What tuning would change", proposal.element);
  result.tabIndex = -1;

  function withdraw(): void {
    proposal.clear();
    result.hidden = true;
  }

  const ticked = () => Array.from(changeable.querySelectorAll<HTMLInputElement>(":checked"), ({ name }) => name);

  function ask(): void {
    const { rules } = verdictOn(draft.project.rules);
    const aim = {
      ...player.chosen(),
      change: ticked(),
      ...(goal.value !== "win" && { [goal.value]: wanted.valueAsNumber }),
    };
    proposal.clear();
    proposal.ask({ csv: castCsv(draft.project), rules, hero: hero.value, aim });
    result.hidden = false;
    result.focus();
  }

  function offerAttributes({ attributes, dice }: CheckedRules): void {
    const numbers = attributes.filter((attribute) => !dice.includes(attribute));
    if (changeable.textContent === numbers.join("")) return;
    fill(
      changeable,
      numbers.map((name) => tick(name, Object.assign(checkbox(name), { checked: true }))),
    );
  }

  let names: string[] = [];
  const settle = () => {
    withdraw();
    howMuch.hidden = goal.value === "win";
    tune.disabled = names.length < 2 || ticked().length === 0 || (!howMuch.hidden && wanted.value === "");
  };

  /** A proposal is for one cast under one set of rules, so any edit withdraws it. */
  function refresh(about: CheckedRules | undefined, sound: string[]): void {
    names = sound;
    const chosen = hero.value;
    if (names.length > 0) fill(hero, options(names.map((name) => [name, name] as const)));
    if (names.includes(chosen)) hero.value = chosen;
    if (about) offerAttributes(about);
    settle();
  }

  const controls = h(
    "section",
    { class: "panel tuning", oninput: settle },
    h("h2", {}, "Tune"),
    note(
      "Under “target”, give each foe the chance that the hero should have against him, such as 70%. He plays as above.",
    ),
    h("div", { class: "fields" }, field("The hero", hero), field("Aim at", goal), howMuch),
    h("fieldset", {}, h("legend", { class: "plain" }, "What may change"), changeable),
    row(tune),
  );
  return { controls, result, refresh, rest: withdraw };
}
