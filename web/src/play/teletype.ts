import type { Printout, View } from "lanista";
import { asksForHint, foeThinks, Thinking, teletype, teletypeAnew } from "lanista/internal";
import { duelOf } from "../games/fights.ts";
import { findGame, offered, underWay } from "../games/find.ts";
import type { SavedGame } from "../games/saved.ts";
import { button, h, heading, link, note, panel, stack } from "../shell/dom.ts";
import { explain } from "../shell/explain.ts";
import { go, type Page, type Visit } from "../shell/router.ts";
import { reviewButton } from "./coach.ts";
import { keeping, newGameButton } from "./keeping.ts";
import { paper } from "./paper.ts";
import { playTabs } from "./tabs.ts";

const TAPES = {
  "#/teletype/gladiators": "Gladiators",
  "#/teletype/arena": "The arena",
  "#/teletype/numbers": "Battle of Numbers",
  "#/teletype/1970": "The 1970 machine, with its own dice",
};

function helpFor(view: View): string {
  const duel = duelOf(view);
  const [kind, choices] = duel?.phase === "reward" ? ["reward", duel.rewards] : ["move", duel?.moves ?? []];
  const help =
    view.game === "numbers"
      ? `${view.summary} Type your play.`
      : `Type a ${kind}, or its first letters: ${choices.map(({ label }) => label).join(", ")}.`;
  return view.hints ? `${help} HINT asks for help.` : help;
}

export async function teletypePage(visit: Visit): Promise<Page> {
  // The run that greets every visitor is not the game that they came here to type.
  const chosen = (saved: SavedGame) => saved.moved || !saved.run;
  const sitting = await findGame(visit, () => underWay(chosen) ?? offered("gladiators"));
  const { game } = sitting;
  const line = h("input", {
    type: "text",
    "aria-label": "Your command",
    placeholder: "Type here",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    maxlength: 200,
  });
  const [roll, review, help] = [paper(), reviewButton(sitting), note()];
  const board = button("On the board", () => go(`#/game/${sitting.id}`));
  const { content, outdate } = keeping(sitting, newGameButton(sitting), board, review);

  let prompt: string | undefined;
  const show = (echo: string, printout: Printout) => {
    prompt = printout.prompt ?? undefined;
    const ending = game.view.phase === "over" ? "\n[THE END]\n" : "\n[STOPPED. PRESS RETURN TO GO ON]";
    roll.print([{ text: echo, pause: 0 }, ...printout.pieces, { text: prompt ?? ending, pause: 0 }]);
    sitting.save();
    outdate();
    review.hidden = !sitting.reviewable;
    help.textContent = helpFor(game.view);
  };
  const thinking = new Thinking(line);
  visit.signal.addEventListener("abort", () => thinking.drop());
  const send = (typed?: string) => {
    const words = asksForHint(game.view, typed ?? "") ? "The coach is thinking…" : foeThinks(game.view);
    return thinking.during(words, (asking) => teletype(game, typed, asking));
  };
  /** A line that fails or is cancelled changes nothing, so the paper says again where the game stands. */
  const answer = async (typed?: string) => {
    let trouble = "[CANCELLED]";
    try {
      const printout = await send(typed);
      if (printout) return show(`${typed ?? ""}\n`, printout);
    } catch (error) {
      trouble = explain(error);
    }
    if (!visit.signal.aborted) show(`${typed ?? ""}\n${trouble}\n`, teletypeAnew(game));
  };
  const enter = (event: Event) => {
    event.preventDefault();
    // What is typed meanwhile stays in the field.
    if (thinking.isBusy) return;
    const typed = line.value.toUpperCase();
    line.value = "";
    if (prompt !== undefined) void answer(typed);
    else if (game.view.phase !== "over") void answer();
  };
  show("", teletypeAnew(game));
  requestAnimationFrame(() => {
    line.focus({ preventScroll: true });
    roll.scroll();
  });

  const keyboard = h("form", { class: "row", onsubmit: enter }, line, h("button", {}, "Return"));
  const tapes = Object.entries(TAPES).map(([address, text]) => h("li", {}, link(address, text)));
  return {
    title: "Teletype",
    section: "#/",
    content: [
      playTabs("#/teletype"),
      heading(`${sitting.card.title}, on the teletype`, "The game as it was: typed commands, and a roll of paper."),
      h(
        "div",
        { class: "with-side" },
        stack(h("div", { class: "teletype" }, roll.element, thinking.element, keyboard), help),
        stack(panel("Load a tape", h("ul", { class: "links" }, tapes)), panel("This game", content)),
      ),
    ],
  };
}
