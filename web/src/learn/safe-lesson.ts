import { Game } from "lanista";
import { writeQuery } from "../games/links.ts";
import { checkbox, slider, tick } from "../shell/controls.ts";
import { type Child, fill, h, heading, link, note, panel, row, stack } from "../shell/dom.ts";
import { explain } from "../shell/explain.ts";
import { safePicture } from "./safe-picture.ts";

export function safeLesson(): Child {
  const goal = slider({ label: "Goal", min: 1, max: 114, value: 40, open: true });
  const limit = slider({ label: "Play limit", min: 1, max: 13, value: 6, open: true });
  const least = slider({ label: "Smallest play", min: 1, max: 4, value: 1, open: true });
  const lastWins = checkbox("last_wins");
  const [picture, advice, play] = [stack(), stack(), link("#/", "Play this game", "button primary")];
  advice.ariaLive = "polite";

  const update = () => {
    const sizes = { goal: String(goal.value()), limit: String(limit.value()), least: String(least.value()) };
    try {
      const game = Game.start({ game: "numbers", ...sizes, last_wins: lastWins.checked });
      fill(picture, h("p", {}, game.view.summary), safePicture(game));
      fill(advice, h("p", {}, game.hint("move").text));
      game.close();
      play.href = `#/play?${writeQuery({ game: "numbers", ...sizes, last_wins: lastWins.checked ? "on" : "off" })}`;
      play.hidden = false;
    } catch (error) {
      fill(picture);
      fill(advice, h("p", { class: "problem" }, explain(error)));
      play.hidden = true;
    }
  };
  update();

  const controls = panel(
    "Change the game",
    goal.element,
    limit.element,
    least.element,
    tick("Whoever takes the last one wins", lastWins),
  );
  controls.addEventListener("input", update);
  const why = note(
    "From a safe number, no play reaches another safe number. From any other, some play does. So once you have left one, you can keep leaving them, all the way down.",
  );
  return [
    heading("The safe numbers", "Battle of Numbers has a winning rule: always leave your opponent a safe number."),
    h(
      "div",
      { class: "halves" },
      panel("The picture", picture),
      stack(controls, panel("Your move", advice, why, row(play))),
    ),
  ];
}
