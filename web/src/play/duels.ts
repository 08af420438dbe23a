import { type BuiltIn, builtInRules } from "lanista";
import { asHeading } from "../games/fights.ts";
import { pack, writeQuery } from "../games/links.ts";
import { h, heading, link, note, panel, row } from "../shell/dom.ts";
import { fileDrop } from "../shell/files.ts";
import { go, type Page } from "../shell/router.ts";
import { CLASSICS, readRules, rulesTitle } from "../shell/rule-choice.ts";
import { playTabs } from "./tabs.ts";

function card(rules: BuiltIn): HTMLElement {
  const play = link(`#/duel/${rules.name}`, "Play", "button primary");
  play.ariaLabel = `Play ${asHeading(rules.title)}`;
  return panel(rulesTitle(rules), h("p", {}, rules.summary), row(play, note(rules.moves.join(" · "))));
}

/** The address holds the whole file, so the game can be bookmarked or handed on. */
async function playFile(bytes: Uint8Array, name: string): Promise<void> {
  const text = readRules(bytes, name);
  go(`#/play?${writeQuery({ game: "duel", rule_file: await pack(text) })}`);
}

export function duelsPage(): Page {
  const own = panel(
    "A duel of your own",
    fileDrop("Rule file", "Drop a .toml file here, or choose one", playFile).element,
    note(
      "It gets the same screen, coach and saves. You can also ",
      link("#/setup/duel", "make a link for a class"),
      ".",
    ),
  );
  // The others have tabs of their own.
  const duels = builtInRules().filter(({ name }) => !CLASSICS.includes(name) && name !== "games");
  return {
    title: "More duels",
    section: "#/",
    content: [
      playTabs("#/duels"),
      heading("More duels", "Each is one short rule file, and the coach knows them all."),
      h("div", { class: "cards" }, duels.map(card), own),
    ],
  };
}
