/** The end of a run: first what there is to share, on the board, and then how it went, beside it. */
import type { Costliest, Days, RunSummary } from "lanista";
import { today } from "lanista/internal";
import { resultOf } from "../games/days.ts";
import { absolute } from "../games/links.ts";
import type { Sitting } from "../games/sitting.ts";
import { button, type Child, fill, h, link, note, panel, stack } from "../shell/dom.ts";
import { explain } from "../shell/explain.ts";
import { copyBox } from "../shell/link-box.ts";
import { go } from "../shell/router.ts";

const DAY_MS = 86_400_000;
const DAYS_SHOWN = 14;

/** They are drawn, since not every device has a font with these in it. */
function squaresOf(share: string, bouts: number): HTMLElement {
  const squares = [...(share.split("\n")[1] ?? "")].slice(0, bouts).map((square) => h("i", { "data-square": square }));
  return h("p", { class: "run-squares", "aria-hidden": "true" }, squares);
}

/** Counts down to the next day's run, and then offers it. */
function nextRun(days: Days, signal: AbortSignal): HTMLElement {
  const element = h("span");
  const tick = () => {
    const minutes = Math.ceil((DAY_MS - (Date.now() % DAY_MS)) / 60_000);
    if (resultOf(today(), days)) element.textContent = `Next run in ${Math.floor(minutes / 60)} h ${minutes % 60} min`;
    else if (!element.firstElementChild)
      fill(
        element,
        button("Play today’s run", () => go("#/run/daily")),
      );
  };
  const ticking = setInterval(tick, 10_000);
  signal.addEventListener("abort", () => clearInterval(ticking));
  tick();
  return element;
}

/** What is shared is the day's first result, and an address that starts the same run. `more` stands beside its button. */
export function result(
  { score, share, day_number }: RunSummary,
  days: Days,
  more: Child,
  signal: AbortSignal,
): HTMLElement {
  const first = (score.day && resultOf(score.day, days)?.share) || share;
  const text = `${first}\n${absolute(`#/run/${score.day ?? score.seed}`)}`;
  const [status, place] = [h("p", { role: "status" }), stack()];
  const send = async () => {
    // A desktop's sheet for sharing has few places to send to.
    const hasASheet = matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ text });
    try {
      await (hasASheet ? navigator.share({ text }) : navigator.clipboard.writeText(text));
      status.textContent = hasASheet ? "" : "Copied. Paste it to a friend.";
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
      const box = copyBox("The result", h("textarea", { rows: 4 }));
      box.set(text);
      fill(place, box.element);
      await box.copy();
    }
  };
  const facts = [
    day_number !== undefined && h("b", {}, `Day ${day_number}`),
    score.day && h("span", {}, `Streak ${days.streak}`),
    nextRun(days, signal),
  ];
  return h(
    "div",
    { class: "run-result" },
    days.is_practice && h("p", {}, "That was practice. Your first result stands:"),
    squaresOf(first, score.bouts),
    h("div", { class: "row" }, button("Share your result", send, "primary"), more),
    status,
    place,
    h("p", { class: "facts" }, facts),
  );
}

/** The bouts that you won on each of your last days. */
function pastDays({ results }: Days): Child {
  const bars = results.slice(-DAYS_SHOWN).map(({ score: { day = "", wins, bouts } }) => {
    const bar = h("i", { style: `height:${0.2 + (2.8 * wins) / bouts}rem`, class: wins === bouts && "won" });
    const seen = h(
      "span",
      { "aria-hidden": "true" },
      h("b", {}, String(wins)),
      bar,
      h("small", {}, String(Number(day?.slice(8)))),
    );
    return h("li", { "aria-label": `${day}: won ${wins} of ${bouts}`, title: day ?? "" }, seen);
  });
  return bars.length > 0 && [h("h3", {}, "Bouts won on your last days"), h("ol", { class: "past-days" }, bars)];
}

function lesson({ id }: Sitting, costliest: Promise<Costliest | undefined>): HTMLElement {
  const [review, place] = [`#/review/game/${id}`, stack(note("Looking back…"))];
  const told = (worst: Costliest | undefined) =>
    worst
      ? [h("p", {}, worst.text), link(`${review}?bout=${worst.bout}&at=${worst.at}`, "Review that decision", "button")]
      : [h("p", {}, "No decision of yours hurt your chances."), link(review, "Review the run", "button")];
  place.ariaBusy = "true";
  void costliest
    .then(told, (error: unknown) => h("p", { class: "problem" }, explain(error)))
    .then((content) => {
      fill(place, content);
      place.ariaBusy = null;
    });
  return place;
}

export function howItWent(
  sitting: Sitting,
  { headline, score }: RunSummary,
  days: Days,
  costliest: Promise<Costliest | undefined>,
): HTMLElement {
  const praise = score.wins === score.bouts && h("p", { class: "champion" }, "Champion of the Games");
  return panel(
    "How it went",
    praise,
    h("p", {}, h("strong", {}, `${headline}.`)),
    pastDays(days),
    h("h3", {}, "What cost you most"),
    lesson(sitting, costliest),
  );
}
