import type { Piece, Printout } from "lanista";
import { findGame, offered } from "../games/find.ts";
import { button, h, heading, link, note, panel, stack } from "../shell/dom.ts";
import { explain } from "../shell/explain.ts";
import { go, type Page, type Visit } from "../shell/router.ts";
import { reviewButton } from "./coach.ts";
import { keeping, newGameButton } from "./keeping.ts";
import { playTabs } from "./tabs.ts";

const TAPES = {
  "#/teletype/gladiators": "Gladiators",
  "#/teletype/arena": "The arena",
  "#/teletype/numbers": "Battle of Numbers",
  "#/teletype/1970": "The 1970 machine, with its own dice",
};

/** Prints with the pauses of the original. Anything typed meanwhile cuts them short. */
function printer(paper: HTMLElement) {
  const queue: Piece[] = [];
  let pause: ReturnType<typeof setTimeout> | undefined;
  const run = (hurry: boolean) => {
    clearTimeout(pause);
    for (let piece = queue.shift(); piece; piece = queue.shift()) {
      paper.append(piece.text);
      if (piece.pause > 0 && !hurry) {
        pause = setTimeout(() => run(false), piece.pause * 1000);
        break;
      }
    }
    paper.scrollTop = paper.scrollHeight;
  };
  return (pieces: readonly Piece[]) => {
    run(true);
    queue.push(...pieces);
    run(matchMedia("(prefers-reduced-motion: reduce)").matches);
  };
}

export async function teletypePage(visit: Visit): Promise<Page> {
  const sitting = await findGame(visit, () => offered("gladiators"));
  const { game } = sitting;
  const paper = h("div", { class: "paper", role: "log", tabindex: 0, "aria-label": "Printout" });
  const line = h("input", {
    type: "text",
    "aria-label": "Your command",
    placeholder: "Type here",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    maxlength: 200,
  });
  const [print, review] = [printer(paper), reviewButton(sitting)];
  const board = button("On the board", () => go(`#/game/${sitting.id}`));
  const { content, outdate } = keeping(sitting, newGameButton(sitting), board, review);

  let prompt: string | undefined;
  const show = (echo: string, printout: Printout) => {
    prompt = printout.prompt ?? undefined;
    const ending = game.view.phase === "over" ? "\n[THE END]\n" : "\n[STOPPED. PRESS RETURN TO GO ON]";
    print([{ text: echo, pause: 0 }, ...printout.pieces, { text: prompt ?? ending, pause: 0 }]);
    sitting.save();
    outdate();
    review.hidden = !sitting.moved || !sitting.reviewable;
  };
  const enter = (event: Event) => {
    event.preventDefault();
    const typed = line.value.toUpperCase();
    line.value = "";
    try {
      if (prompt !== undefined) show(`${typed}\n`, game.teletype(typed));
      else if (game.view.phase !== "over") show("\n", game.teletype());
    } catch (error) {
      show(`${typed}\n${explain(error)}\n`, game.teletype());
    }
  };
  show("", game.teletype());
  requestAnimationFrame(() => {
    line.focus({ preventScroll: true });
    paper.scrollTop = paper.scrollHeight;
  });

  const { view } = game;
  const help =
    view.game === "numbers"
      ? `${view.summary} Type your play.`
      : `Type a manoeuvre, or its first letter: ${Object.values(view.labels.manoeuvres).join(", ")}.`;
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
        stack(h("div", { class: "teletype" }, paper, keyboard), note(help, view.hints && " HINT asks for help.")),
        stack(panel("Load a tape", h("ul", { class: "links" }, tapes)), panel("This game", content)),
      ),
    ],
  };
}
