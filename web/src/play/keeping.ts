import { goWith } from "../games/find.ts";
import { recordLink } from "../games/links.ts";
import { downloadRecord, LONGEST_NAME, playerName } from "../games/record-file.ts";
import type { Sitting } from "../games/sitting.ts";
import { field } from "../shell/controls.ts";
import { button, type Child, fill, h, link, note, spread, stack } from "../shell/dom.ts";
import { linkBox } from "../shell/link-box.ts";
import { problemLine } from "../shell/messages.ts";

/** The next game stays in this view, but not under the name of a run that it is not. */
const addressAgain = () => location.hash.replace(/\/run\/.*/, "/run") || "#/";

export const newGameButton = (sitting: Sitting, style?: string) =>
  button(
    sitting.card.run ? "A fresh run" : "New game",
    async () => goWith(addressAgain(), await sitting.again()),
    style,
  );

/** Why a teacher would find nothing in this game, if that is so. */
function emptiness(sitting: Sitting): Child {
  if (sitting.reviewable || sitting.card.received) return undefined;
  if (sitting.moved) return "This game is not over, and hints are off, so it has no review yet. Finish it first.";
  const saved = link("#/games", "Saved");
  return ["You have made no move in this game, so there is nothing to pass on. Your others are under ", saved, "."];
}

/** The ways to take a game elsewhere. `outdate` removes a link that no longer holds the latest move. */
export function keeping(sitting: Sitting, ...others: Child[]): { content: Child; outdate(): void } {
  const [place, warning] = [stack(), problemLine()];
  let edition = 0;
  const outdate = () => {
    edition++;
    fill(place);
    fill(warning);
  };

  const makeLink = async () => {
    outdate();
    const [box, asked] = [linkBox("Link to this game"), edition];
    box.set(await recordLink(sitting.game.save()));
    if (asked !== edition) return;
    fill(place, box.element);
    await box.copy();
  };
  const share = () => {
    if (!emptiness(sitting)) return makeLink();
    fill(warning, emptiness(sitting));
    fill(place, button("Make the link anyway", makeLink));
  };
  const save = () => {
    fill(warning, emptiness(sitting));
    downloadRecord(sitting.game.save(), sitting.card.player);
  };

  const name = h("input", { type: "text", maxlength: LONGEST_NAME, autocomplete: "off", value: sitting.card.player });
  name.addEventListener("input", () => {
    sitting.sign(playerName(name.value));
    outdate();
  });
  const signature =
    !sitting.card.received && field(sitting.card.run ? "Your name, for its record" : "Your name, to hand it in", name);
  const ways = spread(
    button(sitting.card.run ? "Link to its review" : "Link to this game", share),
    button("Download record", save),
  );
  const mark = sitting.isRetry && note("This game was played on from a review, so its record marks it as a retry.");
  return { content: [mark, spread(others), signature, ways, warning, place], outdate };
}
