import { type Character, type CheckedRules, type Fighter, LanistaError, roster } from "lanista";
import { field, offer } from "../../shell/controls.ts";
import { h } from "../../shell/dom.ts";
import { fighterInWords } from "../../shell/figures.ts";
import type { PlayerChoice } from "../answers/player.ts";

/** Values that no name can have. */
const [OWN, EVERY_ROLL] = ["", " "];

type Choice = readonly [value: string, text: string];
type Entrant = { name?: string; fighter?: Fighter | string | undefined; habit?: Character["habit"] } | undefined;

function charactersOf(csv: string, rules: string): Character[] {
  try {
    return roster(csv, rules);
  } catch (error) {
    // It is for the Cast to say what is wrong with it.
    if (error instanceof LanistaError) return [];
    throw error;
  }
}

const asChoices = (names: string[]) => names.map((name) => [name, name] as const);

/** The file's fighter has the middle value of each roll. The mean over all of them can take seconds, so it is a choice. */
function entrant(
  menu: HTMLSelectElement,
  own: Fighter | undefined,
  characters: Character[],
  about: CheckedRules,
): Entrant {
  const ownChoices: Choice[] = own
    ? [
        [OWN, `The file’s: ${fighterInWords(own, about.defaults)}`],
        [EVERY_ROLL, "Every roll of the file’s"],
      ]
    : [[OWN, "As in the file"]];
  const names = [...new Set([...characters.map(({ name }) => name), ...(about.fighters ?? [])])];
  offer(menu, [...ownChoices, ...asChoices(names)]);
  const named = about.fighters?.includes(menu.value) ? { fighter: menu.value } : undefined;
  return menu.value === OWN ? { fighter: own } : (characters.find(({ name }) => name === menu.value) ?? named);
}

/** Who fights whom: the rules' own fighters, those that they name, or two of the cast. */
export function boutChoice(player: PlayerChoice, changed: () => void) {
  const [you, foe, habit] = [h("select"), h("select"), h("select")];
  const fields = [field("You", you), field("The foe", foe), field("The foe’s habit", habit), player.fields];

  function choose(rules: string, about: CheckedRules, csv: string) {
    const characters = charactersOf(csv, rules);
    // Where there is a ladder, the foe is its first.
    const monster = entrant(foe, about.ladder > 0 ? undefined : about.foe, characters, about);
    offer(habit, [[OWN, "His own"], ...asChoices(about.opponents)]);
    return {
      rules,
      you: entrant(you, about.you, characters, about),
      foe: monster,
      opponent: habit.value || monster?.habit,
    };
  }
  const chosen = () => JSON.stringify([you.value, foe.value, habit.value, player.chosen()]);
  return { element: h("div", { class: "fields", oninput: changed }, fields), choose, chosen };
}

export type Bout = ReturnType<ReturnType<typeof boutChoice>["choose"]>;
