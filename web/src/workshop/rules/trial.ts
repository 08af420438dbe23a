import "lanista/fight";
import { type DuelGame, Game } from "lanista";
import { button, fill, h, row, stack } from "../../shell/dom.ts";
import { explain } from "../../shell/explain.ts";
import { problemLine } from "../../shell/messages.ts";
import { workerHinter } from "../../solver/hinter.ts";
import { markOutdated } from "../live.ts";
import type { Bout } from "./bout-choice.ts";

/** A fight under the rules as they stand. An edit starts another. */
export function trial(signal: AbortSignal) {
  const [fight, problem] = [h("lanista-fight"), problemLine()];
  fight.hinter = workerHinter(signal);
  let bout: Bout | undefined;
  let game: DuelGame | undefined;
  signal.addEventListener("abort", () => game?.close());
  const stage = stack(fight, row(button("Start another fight", start)));

  function start(): void {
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
    stage.hidden = problem.textContent !== "";
  }

  /** With no bout, the last stays in sight but cannot be played. */
  function show(next: Bout | undefined): void {
    markOutdated(stage, !next);
    stage.hidden ||= !game;
    if (!next || JSON.stringify(next) === JSON.stringify(bout)) return;
    bout = next;
    start();
  }
  return { element: stack(problem, stage), show };
}
