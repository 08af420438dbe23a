import { INK_CALLS, INK_TAGS, type InkHelp } from "lanista/internal/ink-calls";
import { h, note, stack } from "../../shell/dom.ts";
import { cribList } from "../part.ts";
import { cellOf, usualValue } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import type { Project } from "../project/project.ts";

const INK = [
  ["* [Open the door]", "A choice. The indented lines below it follow if it is taken."],
  ["=== cellar ===", "Starts a part of the story. -> cellar goes there, and -> END ends the story."],
  ["VAR gold = 3", "A variable. ~ gold = gold + 1 changes it, and {gold} shows it."],
  ["{gold > 2: Rich. | Poor.}", "One text or the other."],
  ["<i>softly</i>, <b>now</b>", "Emphasis."],
] as const;

/** An example, with this project's characters and attributes in place of its own. */
function fitted(example: string, { cast, rules }: Project): string {
  const { about } = verdictOn(rules);
  const [hero = "Hero", foe = "Wolf"] = cast.map((row) => cellOf(row, "name").trim()).filter(Boolean);
  if (example.includes("add_character")) {
    const fighter = about?.attributes.map((name) => `${name}=${usualValue(about, 1, name) || "1"}`).join(",");
    return fighter ? example.replace(/strength=[^"]*/, fighter) : example;
  }
  const other = about?.attributes.find((name) => name !== about.life && !about.dice.includes(name)) ?? about?.life;
  const [hp, damage] = [about?.life, about?.dice[0] ?? other];
  const names: Record<string, string | undefined> = { Hero: hero, Wolf: foe, hp, potions: other, damage };
  const line = about?.dice[0] ? example : example.replace('"2d6"', "3");
  return line.replace(/\b(Hero|Wolf|hp|potions|damage)\b/g, (word) => names[word] ?? word);
}

/** The calls and the tags, each a press away, and enough ink to begin with. */
export function crib(project: () => Project, insert: (line: string, isForTheTop: boolean) => void): HTMLElement {
  const entry = ({ signature, help, example }: InkHelp) => {
    const onclick = () => insert(fitted(example, project()), help.startsWith("At the top"));
    const add = h("button", { type: "button", onclick }, h("code", {}, signature));
    return h("div", {}, h("dt", {}, add), h("dd", {}, help));
  };
  return stack(
    h("h2", {}, "ink in brief"),
    cribList(INK),
    h("h2", {}, "Calls"),
    note("Press one to write an example of it below the cursor."),
    h("dl", { class: "crib" }, INK_CALLS.map(entry)),
    h("h2", {}, "Tags"),
    h("dl", { class: "crib" }, INK_TAGS.map(entry)),
  );
}
