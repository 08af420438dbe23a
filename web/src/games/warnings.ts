import { button } from "../shell/dom.ts";
import { isShown, tell, withdraw } from "../shell/messages.ts";
import { pinGame, pinnedGame } from "../shell/router.ts";
import { runsAtRisk, storeWaitingRuns } from "./best-runs.ts";
import { downloadRecord } from "./record-file.ts";
import * as store from "./store.ts";

/** The rest can be downloaded under Saved. */
const MOST_BUTTONS = 3;

const TROUBLE = {
  full: { cause: "This browser’s storage is full", remedy: "Download the record, or delete some saved games." },
  blocked: { cause: "This browser blocks storage", remedy: "Download the record to keep a game." },
};

const titleOf = ({ saved }: store.Entry) => saved?.title ?? "a game that cannot be read";

function rescueButton(entry: store.Entry, alone: boolean): HTMLElement {
  const rescue = () => {
    const { saved, text } = store.read(entry.id) ?? entry;
    downloadRecord(saved?.record ?? text, saved?.player);
  };
  return button(alone ? "Download the record" : `Download the record of ${titleOf(entry)}`, rescue);
}

function warnOf(games: store.Entry[]): void {
  const { cause, remedy } = TROUBLE[games[0]?.refusal ?? "full"];
  const named = games.slice(0, MOST_BUTTONS);
  const others = games.length > named.length ? [`${games.length - named.length} more under Saved`] : [];
  const titles = new Intl.ListFormat("en-GB").format([...named.map(titleOf), ...others]);
  const text = `${cause}, so your latest moves in ${titles} will last only until you close or reload the tab.`;
  const buttons = named.map((entry) => rescueButton(entry, games.length === 1));
  tell("storage", `${text} ${remedy}`, buttons);
}

/** Keeps the player told of what is not stored, and of a game that had to be kept twice. */
export function watchStorage(): void {
  let warned: string[] = [];
  const changed = () => {
    const games = store.atRisk();
    const ids = games.map(({ id }) => id);
    const grew = ids.some((id) => !warned.includes(id));
    // A dismissed warning stays away until another game is at risk.
    if (ids.length === 0) withdraw("storage");
    else if (grew || (ids.length < warned.length && isShown("storage"))) warnOf(games);
    warned = ids;
  };
  const forked = (from: string, to: string) => {
    if (pinnedGame() === from) pinGame(to);
    tell("fork", "This game was also played in another tab. Both lines of play are kept, as separate saved games.");
  };
  store.watch({ changed, forked });
  store.watch({ changed: storeWaitingRuns });
  store.followOtherTabs();
  addEventListener("beforeunload", (event) => {
    if (store.atRisk().length > 0 || runsAtRisk()) event.preventDefault();
  });
}
