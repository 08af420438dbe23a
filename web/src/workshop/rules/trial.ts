import "lanista/fight";
import { type DuelGame, Game } from "lanista";
import { button, fill, h, row, stack } from "../../shell/dom.ts";
import { explain } from "../../shell/explain.ts";
import { problemLine } from "../../shell/messages.ts";
import { workerHinter } from "../../solver/hinter.ts";
import { markOutdated } from "../live.ts";
import type { Bout } from "./bout-choice.ts";

/** A fight starts when the typing pauses for this long, so that drawing it never delays the odds. */
const PAUSE_MS = 300;

/** A fight under the rules as they stand. An edit starts another. */
export function trial(signal: AbortSignal) {
  const [fight, problem] = [h("lanista-fight", { hidden: true }), problemLine()];
  fight.hinter = workerHinter(signal);
  let bout: Bout | undefined;
  let game: DuelGame | undefined;
  let pause: ReturnType<typeof setTimeout> | undefined;
  signal.addEventListener("abort", () => {
    clearTimeout(pause);
    game?.close();
  });
  const starter = button("Start a new fight", start);
  const element = stack(problem, fight, row(starter));

  function start(): void {
    clearTimeout(pause);
    element.ariaBusy = null;
    if (!bout) return;
    const { rules, you, foe, opponent } = bout;
    try {
      const next = Game.start({
        game: "duel",
        rules,
        you: { name: you?.name, fighter: you?.fighter },
        foe: { name: foe?.name, fighter: foe?.fighter, driver: opponent },
      });
      fight.game = next;
      game?.close();
      game = next;
      fill(problem);
    } catch (error) {
      fill(problem, explain(error));
    }
    fight.hidden = problem.textContent !== "";
    markOutdated(fight, false);
  }

  /** The last fight stays in sight, and cannot be played. One with a foe who is slow to prepare waits to be started. */
  function show(next: Bout | undefined, isSlow: boolean): void {
    starter.disabled = !next;
    if (JSON.stringify(next) === JSON.stringify(bout)) return;
    bout = next;
    clearTimeout(pause);
    fill(problem);
    markOutdated(fight, true);
    fight.hidden ||= isSlow;
    element.ariaBusy = next && !isSlow ? "true" : null;
    if (element.ariaBusy) pause = setTimeout(start, game ? PAUSE_MS : 0);
  }
  return { element, show };
}
