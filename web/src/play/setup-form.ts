import type { Setup, Whole } from "lanista";
import { absolute, pack, readSetupLink, writeQuery } from "../games/links.ts";
import { checkbox, field, select, tick } from "../shell/controls.ts";
import { type Child, h, heading, link, note, panel, stack } from "../shell/dom.ts";
import { explain } from "../shell/explain.ts";
import { linkBox } from "../shell/link-box.ts";
import { problemLine } from "../shell/messages.ts";
import type { Page, Visit } from "../shell/router.ts";
import { CLASSICS, type RuleChoice, ruleChoice } from "../shell/rule-choice.ts";
import { startGame } from "../solver/start.ts";
import { playTabs } from "./tabs.ts";

const text = (label: string, name: string, placeholder: string, inputmode?: string) =>
  field(label, h("input", { type: "text", name, placeholder, inputmode, autocomplete: "off" }));

const fields = (...children: Child[]) => h("div", { class: "fields" }, children);

const group = (title: string, ...children: Child[]) =>
  h("fieldset", {}, h("legend", { class: "unseen" }, title), stack(children));

const numbersGroup = () =>
  group(
    "Battle of Numbers",
    fields(
      text("Goal", "goal", "rolled", "numeric"),
      text("Play limit", "limit", "rolled", "numeric"),
      text("Smallest play", "least", "1", "numeric"),
    ),
    h(
      "div",
      {},
      tick("Whoever takes the last one wins", checkbox("last_wins")),
      tick("The other side starts", checkbox("machine_first")),
      tick("Two people share the screen", checkbox("two_players")),
      tick("The 1970 machine, with its own dice and no variants", checkbox("pdp8")),
    ),
  );

const fightGroup = (rules: RuleChoice, help: HTMLElement) =>
  group(
    "The fight",
    fields(rules.fields),
    rules.drop,
    fields(text("Your name", "you_name", "YOU"), text("Your fighter", "you", "rolled")),
    fields(text("The foe’s name", "foe_name", "from the rules"), text("The foe’s fighter", "foe", "from the rules")),
    help,
  );

/** Whether the setup fixes an opening from which the machine cannot be beaten. It throws if the engine refuses it. */
async function isHopeless(setup: Setup, seed?: Whole): Promise<boolean> {
  const game = await startGame({ ...setup, no_hints: false }, seed);
  try {
    if (setup.game !== "numbers" || setup.two_players) return false;
    const isFixed = setup.pdp8 || seed !== undefined || (setup.goal && setup.limit);
    return Boolean(isFixed) && (game.view.phase !== "playing" || !game.hint("move").count);
  } finally {
    game.close();
  }
}

/** The address that the form describes. */
async function addressOf(form: HTMLFormElement, rules: RuleChoice): Promise<{ address: string; hopeless: boolean }> {
  const given = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()] as const);
  const { teletype, ...settings } = Object.fromEntries(given.filter(([, value]) => value));
  if (settings.rules === "file") {
    delete settings.rules;
    settings.rule_file = await pack(rules.value());
  }
  if (settings.game === "gladiators") settings.game = "duel";
  const query = writeQuery(settings);
  const { setup, seed } = await readSetupLink(query);
  return { address: `#/${teletype ? "teletype/" : ""}play?${query}`, hopeless: await isHopeless(setup, seed) };
}

function makeForm() {
  const rules = ruleChoice(() => void update());
  const game = select({ numbers: "Battle of Numbers", gladiators: "Gladiators, or another duel" }, "game");
  const help = note();
  const groups = { numbers: numbersGroup(), gladiators: fightGroup(rules, help) };
  const form = h(
    "form",
    { class: "stack", oninput: () => void update(), onsubmit: (event) => event.preventDefault() },
    panel("The game", field("Game", game), groups.numbers, groups.gladiators),
    panel(
      "For a class",
      text("Seed: with one, everyone gets the same dice", "seed", "fresh dice each time", "numeric"),
      h(
        "div",
        {},
        tick("Hints off", h("input", { type: "checkbox", name: "hints", value: "off" })),
        tick("One game or bout only", checkbox("single")),
        tick("On the teletype", checkbox("teletype")),
      ),
    ),
  );

  const [box, problem, play] = [linkBox("Link to this setup"), problemLine(), link("#/", "Play it", "button primary")];
  const warning = h("p", { role: "status" });
  const result = stack(warning, play, box.element);
  let latest: Promise<unknown>;
  async function update(): Promise<void> {
    for (const [name, fieldset] of Object.entries(groups)) fieldset.hidden = fieldset.disabled = name !== game.value;
    const { attributes, you, fighters = [] } = rules.about();
    const example = attributes.map((name) => `${name}=${you?.[name] ?? 10}`).join(", ");
    const named = fighters.length > 0 ? ` Or name one, such as ${fighters.at(-1)}.` : "";
    help.textContent = `Give the values that differ from the rules’ own, as in ${example}.${named}`;
    const mine = addressOf(form, rules);
    latest = mine;
    const { address, hopeless, reason } = await mine.then(
      (found) => ({ ...found, reason: "" }),
      (error: unknown) => ({ address: "#/", hopeless: false, reason: explain(error) }),
    );
    if (mine !== latest) return;
    problem.textContent = reason;
    result.hidden = reason !== "";
    warning.textContent = hopeless ? "No one can beat the machine from this opening. The link still works." : "";
    play.href = address;
    box.set(absolute(address));
  }

  const about = note("The link holds the whole setup, a rule file included. Whoever opens it starts this game.");
  return {
    element: h("div", { class: "with-side" }, form, panel("Your link", about, problem, result)),
    game,
    rules,
    update,
  };
}

/** It is made once, so that a teacher who tries the game and comes back finds the form as it was. */
let form: ReturnType<typeof makeForm> | undefined;

export function setupPage({ path: [game] }: Visit): Page {
  form ??= makeForm();
  if (game === "numbers" || game === "gladiators") form.game.value = game;
  if (game === "duel") {
    form.game.value = "gladiators";
    if (CLASSICS.includes(form.rules.value())) form.rules.choose("d20");
  }
  void form.update();
  return {
    title: "Set a game",
    section: "#/",
    content: [
      playTabs("#/setup"),
      heading("Set a game", "Choose a variant for yourself, or make a link to hand to a class."),
      form.element,
    ],
  };
}
