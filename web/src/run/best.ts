import type { Game } from "lanista";
import { type Standings, standings, runs as storedRuns } from "../games/best-runs.ts";
import { button, type Child, fill, h, note, panel, stack } from "../shell/dom.ts";
import { download } from "../shell/files.ts";

function list({ runs, order, place }: Standings): Child {
  const items = runs.map(({ headline, last_bout, day, seed, hints }, index) => {
    const marks = [day ?? `Seed ${seed}`, hints > 0 && "helped", index === place && "this run"];
    return h(
      "li",
      { "aria-current": index === place && "true" },
      `${headline}; ${last_bout}`,
      h("small", {}, marks.filter(Boolean).join(" · ")),
    );
  });
  return items.length > 0
    ? [h("ol", { class: "best-runs" }, items), note(order)]
    : note("None yet. Your ten best are listed here.");
}

function trouble({ unread }: Standings): Child {
  if (unread === undefined) return undefined;
  const reason = "A stored list is damaged, or comes from a later release. It is left as it is, and is not shown.";
  return [
    h("p", { class: "problem" }, reason),
    button("Download the list", () => download("lanista-runs.json", unread, "application/json")),
  ];
}

/** The best runs on this device, with `run` marked if it is one. It follows other tabs. */
export function bestRunsPanel(run: Game, signal: AbortSignal): HTMLElement {
  const content = stack();
  const draw = () => {
    const now = standings(run);
    const unsaved = storedRuns.atRisk().length > 0 && h("p", { class: "problem" }, "Your latest run is not saved.");
    fill(content, list(now), unsaved, trouble(now));
  };
  draw();
  storedRuns.watch({ changed: draw }, signal);
  return panel("Your best runs", content);
}
