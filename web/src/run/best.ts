import type { AnyGame } from "lanista";
import { type Standings, standings } from "../games/best-runs.ts";
import * as store from "../games/store.ts";
import { button, type Child, fill, h, note, panel, stack } from "../shell/dom.ts";
import { download } from "../shell/files.ts";

const REFUSALS = {
  full: "This browser’s storage is full, so your latest run is on this list only until you close the tab. Delete some saved games to keep it.",
  blocked: "This browser blocks storage, so this list lasts only until you close the tab.",
};

function list({ runs, place }: Standings): Child {
  const items = runs.map(({ headline, day, seed, hints }, index) => {
    const marks = [day ?? `Seed ${seed}`, hints > 0 && "helped", index === place && "this run"];
    return h(
      "li",
      { "aria-current": index === place && "true" },
      headline,
      h("small", {}, marks.filter(Boolean).join(" · ")),
    );
  });
  return items.length > 0
    ? h("ol", { class: "best-runs" }, items)
    : note("None yet. The ten best stay on this device.");
}

function trouble({ unread, refusal }: Standings): Child {
  if (unread === undefined) return refusal && h("p", { class: "problem" }, REFUSALS[refusal]);
  const reason =
    "The stored list is damaged, or comes from a later release. It is left as it is, so new runs are not added to it.";
  return [
    h("p", { class: "problem" }, reason),
    button("Download the list", () => download("lanista-runs.json", unread, "application/json")),
  ];
}

/** The best runs on this device, with `run` marked if it is one. It follows other tabs. */
export function bestRunsPanel(run: AnyGame, signal: AbortSignal): HTMLElement {
  const content = stack();
  const draw = () => {
    const now = standings(run);
    fill(content, list(now), trouble(now));
  };
  draw();
  store.watch({ changed: draw }, signal);
  return panel("Your best runs", content);
}
