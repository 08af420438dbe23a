import type { RunSummary } from "lanista";
import { recordLink } from "../games/links.ts";
import type { Sitting } from "../games/sitting.ts";
import { button, type Child, fill, h, link, panel, spread, stack } from "../shell/dom.ts";
import { copyBox, linkBox } from "../shell/link-box.ts";
import { answer } from "../solver/answer.ts";

function costliest(sitting: Sitting, signal: AbortSignal): Child {
  const { game, id } = sitting;
  const review = `#/review/game/${id}`;
  const found = answer(
    "costliest",
    signal,
    (worst) =>
      worst
        ? [
            h("p", {}, worst.text),
            link(`${review}?bout=${worst.bout}&at=${worst.at}`, "Review that decision", "button"),
          ]
        : [h("p", {}, "No decision cost you as much as half a point."), link(review, "Review the run", "button")],
    () => sitting.hasRunRewards,
  );
  found.ask(game.save());
  return [h("h3", {}, "What cost you most"), found.element];
}

function sharing({ game }: Sitting, lines: string): Child {
  const place = stack();
  const copy = async (box: ReturnType<typeof linkBox>, text: string) => {
    box.set(text);
    fill(place, box.element);
    await box.copy();
  };
  const copyResult = () => copy(copyBox("The result", h("textarea", { rows: 4 })), lines);
  const copyLink = async () => copy(linkBox("Link to its review"), await recordLink(game.save()));
  return [spread(button("Copy the result", copyResult, "primary"), button("Copy a link", copyLink)), place];
}

/** The sum of a run that is over. */
export function ending(sitting: Sitting, { headline, share, score }: RunSummary, signal: AbortSignal): HTMLElement {
  // They are drawn, since not every device has a font with these in it.
  const squares = [...(share.split("\n")[1] ?? "")]
    .slice(0, score.bouts)
    .map((square) => h("i", { "data-square": square }));
  return panel(
    "How it went",
    h("p", { class: "run-squares", "aria-hidden": "true" }, squares),
    h("p", {}, h("strong", {}, `${headline}.`)),
    sharing(sitting, share),
    costliest(sitting, signal),
  );
}
