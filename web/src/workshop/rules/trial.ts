import "lanista/fight";
import type { DuelGame, Game } from "lanista";
import { FOE_PREPARES, start, Thinking } from "lanista/internal";
import { button, fill, h, row, stack } from "../../shell/dom.ts";
import { explain } from "../../shell/explain.ts";
import { problemLine } from "../../shell/messages.ts";
import { markOutdated } from "../live.ts";
import type { Bout } from "./bout-choice.ts";

/** A fight starts when the typing pauses for this long, so that drawing it never delays the odds. */
const PAUSE_MS = 300;

/** A fight under the rules as they stand. An edit ends it, and another starts when the typing pauses. */
export function trial(signal: AbortSignal) {
  const [fight, problem] = [h("lanista-fight", { hidden: true }), problemLine()];
  let bout: Bout | undefined;
  let game: Game | undefined;
  let pause: ReturnType<typeof setTimeout> | undefined;
  const starter = button("Start a new fight", begin);
  const element = stack();
  const thinking = new Thinking(element);
  fill(element, problem, thinking.element, fight, row(starter));
  signal.addEventListener("abort", () => {
    halt();
    game?.close();
  });

  /** The last fight stays in sight, but cannot be played, and whoever was thinking stops. */
  function halt(): void {
    clearTimeout(pause);
    thinking.drop();
    if (!signal.aborted && !fight.inert) fight.refresh();
    markOutdated(fight, true);
    fill(problem);
  }

  async function begin(): Promise<void> {
    halt();
    if (!bout) return;
    const { rules, you, foe, opponent } = bout;
    const setup = {
      game: "duel",
      rules,
      you: { name: you?.name, fighter: you?.fighter },
      foe: { name: foe?.name, fighter: foe?.fighter, driver: opponent },
    } as const;
    try {
      const next = await thinking.until(FOE_PREPARES, (asking) => start(setup, undefined, asking));
      if (!next) return;
      fight.game = next as DuelGame;
      game?.close();
      game = next;
    } catch (error) {
      fill(problem, explain(error));
    }
    fight.hidden = problem.textContent !== "";
    markOutdated(fight, false);
  }

  function show(next: Bout | undefined): void {
    starter.disabled = !next;
    if (JSON.stringify(next) === JSON.stringify(bout)) return;
    const isFirst = !bout && !game;
    bout = next;
    halt();
    if (!next) return;
    element.ariaBusy = "true";
    pause = setTimeout(begin, isFirst ? 0 : PAUSE_MS);
  }
  return { element, show };
}
