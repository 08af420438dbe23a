import { type AnyCharacter, type CheckedRules, LanistaError, roster } from "lanista";
import { field, options } from "../../shell/controls.ts";
import { fill, h } from "../../shell/dom.ts";

const AS_THE_RULES_SAY = ["", "As in the file"] as const;

function charactersOf(csv: string, rules: string): AnyCharacter[] {
  try {
    return roster(csv, rules);
  } catch (error) {
    // It is for the Cast to say what is wrong with it.
    if (error instanceof LanistaError) return [];
    throw error;
  }
}

/** Gives a menu new names, and keeps its choice if that is among them. */
function offer(menu: HTMLSelectElement, names: string[]): void {
  const chosen = menu.value;
  if (String(Array.from(menu.options, ({ value }) => value)) === String(["", ...names])) return;
  fill(menu, options([AS_THE_RULES_SAY, ...names.map((name) => [name, name] as const)]));
  menu.value = names.includes(chosen) ? chosen : "";
}

/** Who fights whom: the rules' own fighters, or two of the cast. */
export function boutChoice(changed: () => void) {
  const [you, foe, habit] = [h("select"), h("select"), h("select")];
  const fields = [field("You", you), field("The foe", foe), field("The foe’s habit", habit)];

  function choose(rules: string, about: CheckedRules, csv: string) {
    const characters = charactersOf(csv, rules);
    const names = characters.map(({ name }) => name);
    offer(you, names);
    offer(foe, names);
    offer(habit, about.opponents);
    const [hero, monster] = [you, foe].map(({ value }) => characters.find(({ name }) => name === value));
    return { rules, you: hero, foe: monster, opponent: habit.value || monster?.habit };
  }
  return { element: h("div", { class: "fields", oninput: changed }, fields), choose };
}

export type Bout = ReturnType<ReturnType<typeof boutChoice>["choose"]>;
