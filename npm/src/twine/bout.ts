import { button, define, fill, h } from "../dom.js";
import { invalid, messageOf } from "../error.js";
import "../fight/index.js";
import { Game, init } from "../index.js";
import { FOE_PREPARES, Thinking } from "../solver/thinking.js";
import { Foresight, foreseeing } from "../story/foresight.js";
import type { Format } from "./formats.js";
import { Passages } from "./passages.js";
import { Engagement, freshSeed, packed, type Setting, type Standing, unpacked } from "./troupe.js";
import { Keeper, type UnderWay } from "./under-way.js";
import { Variables } from "./variables.js";

/** The story that the script has joined. */
interface Joined {
  format: Format;
  keeper: Keeper;
  variables: Variables;
}

/** The attributes of `<lanista-fight>` that an author may put on the element. */
const PASSED_ON = ["hide-numbers", "hide-fighters", "figures", "pictures", "no-hints"];

/** Harlowe gives a button no style, and so too small a target. */
const BUTTON_STYLE = "min-height: 44px; padding-inline: 1.2em; font-size: 1em; cursor: pointer";

/** Harlowe fills in no variable inside an attribute, so this does. */
function named(bout: HTMLElement, attribute: string, format: Format): string | undefined {
  const written = bout.getAttribute(attribute) ?? undefined;
  return written?.startsWith("$") ? String(format.get(written.slice(1)) ?? written) : written;
}

function newFight({ format, variables }: Joined, hero: string, foe: string): UnderWay {
  const [passage, turn, before] = [format.passage(), format.turn(), String(format.get("lanista") ?? "")];
  const seed = unpacked<Standing>(before)?.seed ?? freshSeed();
  return {
    passage,
    firstTurn: turn,
    turn,
    hero,
    foe,
    before,
    condition: variables.read(),
    seed,
    draws: format.draws(),
  };
}

async function stage(bout: HTMLElement, joined: Joined, setting: Setting): Promise<void> {
  const { format, keeper, variables } = joined;
  const [hero, foe, next, otherwise] = ["hero", "foe", "next", "otherwise"].map((name) => named(bout, name, format));
  if (!hero || !foe) throw invalid("a fight needs a hero and a foe");
  const lacking = [next, otherwise].find((passage) => passage && !format.hasPassage(passage));
  if (lacking) throw invalid(`the story has no passage named “${lacking}”`);

  const underWay = keeper.find(hero, foe) ?? newFight(joined, hero, foe);
  const { before, condition, initial = variables.initial, seed, record } = underWay;
  const standing = unpacked<Standing>(before) ?? {
    seed,
    ledger: "",
    told: { hero: underWay.hero, ...initial },
  };
  const foresight = new Foresight();
  const engage = <T>(work: (engagement: Engagement) => T): T => {
    const engagement = new Engagement(setting, standing, condition, underWay.hero, underWay.foe, foresight);
    try {
      return work(engagement);
    } finally {
      engagement.close();
    }
  };
  const thinking = new Thinking(bout);
  fill(bout, thinking.element);
  const begun = await thinking.until(FOE_PREPARES, (asking) => foreseeing(() => engage(({ game }) => game), asking));
  // The reader may have left the passage while the foe thought.
  if (!begun || !bout.isConnected) return;
  const game = record ? Game.load(record) : begun;

  const fight = h(
    "lanista-fight",
    Object.fromEntries(PASSED_ON.map((name) => [name, bout.getAttribute(name) ?? false])),
  );
  // Otherwise it would follow the reader's system, and not the story.
  fight.style.colorScheme = isLight(getComputedStyle(bout).color) ? "dark" : "light";
  function note(): void {
    underWay.record = game.toJSON();
    if (game.view.phase !== "over") {
      keeper.keep(underWay);
      return;
    }
    const result = engage((engagement) => engagement.finish(game));
    const passage = result.outcome === "win" ? next : (otherwise ?? next);
    const after = packed(result.standing);
    keeper.keep({ ...underWay, after, onward: passage });
    // A reader who comes back to a finished fight has its result already.
    if ((format.get("lanista") ?? "") === before) {
      format.set("lanista", after);
      format.set("outcome", result.outcome);
      variables.write(result, condition);
    }
    const onward =
      passage &&
      button({ slot: "over", class: "lanista-continue", style: BUTTON_STYLE }, () => format.goTo(passage), "Continue");
    fill(fight, onward);
    if (onward && fight.matches(":focus-within")) onward.focus();
  }
  fight.addEventListener("lanista-move", () => showing(bout, note));
  fill(bout, Object.assign(fight, { game }));
  note();
}

function isLight(colour: string): boolean {
  const [red = 0, green = 0, blue = 0] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  return red + green + blue > 384;
}

async function showing(bout: HTMLElement, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    bout.append(h("p", { role: "alert", class: "error" }, `Lanista: ${messageOf(error)}`));
  }
}

/** `<lanista-bout>`: one fight between two of the cast, whose result goes into the story's variables. */
export function defineBout(format: Format | undefined, setting: Setting): void {
  const passages = new Passages();
  const joined = format && {
    format,
    keeper: new Keeper(format, passages),
    variables: new Variables(format, setting, passages),
  };

  class BoutElement extends HTMLElement {
    /** A format may move a passage about as it fades in. */
    #hasBegun = false;

    connectedCallback(): void {
      if (this.#hasBegun) return;
      this.#hasBegun = true;
      this.style.display = "block";
      const begin = () => {
        if (!joined) throw invalid("this script works in SugarCube 2 and Harlowe 3.3, in the story's JavaScript");
        // The reader may have left the passage while the engine loaded.
        return this.isConnected && stage(this, joined, setting);
      };
      // By then the passage's own macros have run.
      init().then(
        () => showing(this, begin),
        (error: unknown) => fill(this, `Lanista: ${messageOf(error)}`),
      );
    }
  }
  define("lanista-bout", BoutElement);
}
