import { type BuiltIn, builtInRules, type CheckedRules, checkRules } from "lanista";
import { ruleText } from "lanista/internal";
import { field, options, select } from "./controls.ts";
import { fill, h } from "./dom.ts";
import { capitalised } from "./figures.ts";
import { fileDrop } from "./files.ts";

export interface TextFile {
  name: string;
  text: string;
}

/** The text of a rule file. It throws if the rules are not sound. */
export function readRules(bytes: Uint8Array, name: string): string {
  // The line break keeps the engine from taking a file of one word for the name of built-in rules.
  const text = `${ruleText(bytes, name)}\n`;
  checkRules(text);
  return text;
}

const TITLES = new Map([
  ["published", "Gladiators, as published"],
  ["games", "The Games"],
  ["gladiators", "Gladiators, retold"],
]);

/** The built-in rules that have the fighters of the article on Gladiators. */
export const CLASSICS = ["published", "arena"];

export const rulesTitle = ({ name, title }: BuiltIn) => TITLES.get(name) ?? capitalised(title);

/** Every opponent who can be played against. Odds can be given only for the rules' `opponents`. */
export const playable = (about: CheckedRules) => [...about.opponents, ...about.unsolved_opponents];

/** Rules, built in or dropped, with their opponents. */
export function ruleChoice(changed: () => void) {
  let file: TextFile | undefined;
  const rules = select(Object.fromEntries(builtInRules().map((each) => [each.name, rulesTitle(each)])), "rules");
  const fileOption = h("option", { value: "file" });
  const opponent = select({}, "opponent");
  const value = () => (rules.value === "file" && file ? file.text : rules.value);

  let about = checkRules(value());
  const listOpponents = () => {
    about = checkRules(value());
    const [chosen, opponents] = [opponent.value, playable(about)];
    fill(opponent, options([["", "As the rules say"], ...opponents.map((name) => [name, name] as const)]));
    opponent.value = opponents.includes(chosen) ? chosen : "";
  };
  listOpponents();
  rules.addEventListener("input", () => {
    listOpponents();
    changed();
  });

  const use = (next: TextFile) => {
    file = next;
    fileOption.textContent = file.name;
    rules.append(fileOption);
    rules.value = "file";
    drop.show(file.name);
    listOpponents();
  };
  const drop = fileDrop("Rule file", "Drop a .toml file here, or choose one", (bytes, name) => {
    use({ name, text: readRules(bytes, name) });
    changed();
  });
  return {
    fields: [field("Rules", rules), field("How the foe plays", opponent)],
    drop: drop.element,
    opponent,
    /** The name of built-in rules, or the text of the file. */
    value,
    /** What those rules are made of. */
    about: () => about,
    choose: (name: string) => {
      rules.value = name;
      listOpponents();
    },
  };
}

export type RuleChoice = ReturnType<typeof ruleChoice>;
