import { goWith } from "../games/find.ts";
import { recordLink } from "../games/links.ts";
import { downloadRecord, type Sitting } from "../games/sitting.ts";
import { button, type Child, fill, spread, stack } from "../shell/dom.ts";
import { linkBox } from "../shell/link-box.ts";

export const newGameButton = (sitting: Sitting, style?: string) =>
  button("New game", () => goWith(location.hash || "#/", sitting.again()), style);

/** The ways to take a game elsewhere. `outdate` removes a link that no longer holds the latest move. */
export function keeping(sitting: Sitting, ...others: Child[]): { content: Child; outdate(): void } {
  const place = stack();
  const share = async () => {
    const box = linkBox("Link to this game");
    box.set(await recordLink(sitting.game.save()));
    fill(place, box.element);
    await box.copy();
  };
  const buttons = spread(
    others,
    button("Link to this game", share),
    button("Download record", () => downloadRecord(sitting.game.save())),
  );
  return { content: [buttons, place], outdate: () => fill(place) };
}
