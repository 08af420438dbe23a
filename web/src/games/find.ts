import { checkRules, Game, type Setup, type View } from "lanista";
import { today } from "lanista/internal";
import { button } from "../shell/dom.ts";
import { tell, withdraw } from "../shell/messages.ts";
import { go, pinGame, pinnedGame, type Visit } from "../shell/router.ts";
import { resultOf } from "./days.ts";
import { asHeading, duelOf } from "./fights.ts";
import { readRecordLink, readSetupLink } from "./links.ts";
import { type Card, type Listed, ownGames, readGame, type SavedGame } from "./saved.ts";
import { FRESH_RUN, Sitting } from "./sitting.ts";

const THE_GAMES = "The Games";
const ARENA = "The arena";
const NUMBERS = "Battle of Numbers";
const MACHINE = "The 1970 machine";

const OFFERS = new Map<string, { title: string; setup: Setup }>([
  ["gladiators", { title: "Gladiators", setup: { game: "duel" } }],
  ["arena", { title: ARENA, setup: { game: "duel", rules: "arena" } }],
  ["numbers", { title: NUMBERS, setup: { game: "numbers" } }],
  ["1970", { title: MACHINE, setup: { game: "numbers", pdp8: true } }],
  [
    "sparring",
    {
      title: "Sparring with perfect play",
      setup: {
        game: "duel",
        rules: "arena",
        you: { fighter: "7/12/10" },
        foe: { name: "TRAINER", fighter: "6/14/10", driver: "perfect" },
        single: true,
      },
    },
  ],
]);

function titleOfSetup(setup: Setup): string {
  return setup.game === "numbers" ? NUMBERS : asHeading(checkRules(setup.rules ?? "published").title);
}

function titleOf(view: View): string {
  const duel = duelOf(view);
  return duel ? asHeading(duel.labels.title) : NUMBERS;
}

type Wanted = (saved: SavedGame) => boolean;

const played = (wanted: Wanted) => ownGames().filter(({ saved }) => saved && wanted(saved));

/** One that will not open is passed over, and left as it is. */
function firstThatOpens(entries: Listed[]): Sitting | undefined {
  for (const entry of entries) {
    try {
      return Sitting.resume(entry);
    } catch {
      tell("damaged", "One of your saved games could not be opened. It has been left as it is, under Saved.");
    }
  }
  return undefined;
}

/** The game last played here of those that are `wanted`. */
export const latest = (wanted: Wanted) => firstThatOpens(played(wanted));

/** The unfinished games of those that are `wanted`, the latest first. All with a move come before any that is untouched. */
function unfinished(wanted: Wanted, untouched = wanted): Listed[] {
  return [
    ...played((saved) => !saved.finished && saved.moved && wanted(saved)),
    ...played((saved) => !saved.finished && !saved.moved && untouched(saved)),
  ];
}

export const underWay = (wanted: Wanted, untouched = wanted) => firstThatOpens(unfinished(wanted, untouched));

const from = (origin: string) => (saved: SavedGame) => saved.origin === origin;

/** The name of the tab under which a game is played, whatever its settings. */
export function tabOf({ title, duel, run }: Card): string {
  if (run) return "run";
  if (duel) return "duels";
  if (title === ARENA) return "arena";
  return title === NUMBERS || title === MACHINE ? "numbers" : "gladiators";
}

/** One of the page's own games. Unless it is wanted `exactly`, a variant that is under way in its tab will do. */
export async function offered(name: string, exactly = false): Promise<Sitting> {
  const offer = OFFERS.get(name);
  if (!offer) throw new Error("there is nothing at this address");
  const wanted = (saved: SavedGame) => saved.origin === name || (!exactly && tabOf(saved) === name);
  return underWay(wanted, from(name)) ?? Sitting.start(offer.setup, { title: offer.title, origin: name });
}

/** The origin of today's run. */
export const dailyOrigin = () => `run/${today()}`;

/** The run of a day or of a seed, or a fresh one. A day's run is played once: after that, this gives its ending. */
function runNamed(which: string): Sitting {
  const origin = which === "daily" ? dailyOrigin() : `run/${which}`;
  const name = origin.slice("run/".length);
  const begin = (game: Game) => Sitting.begin(game, { title: THE_GAMES, origin });
  if (origin === FRESH_RUN) return latest((saved) => from(origin)(saved) && !saved.moved) ?? begin(Game.run());
  if (/^\d{1,20}$/.test(name)) return underWay(from(origin)) ?? begin(Game.run(name));
  if (!/^\d+-/.test(name))
    throw new Error("a run is “daily”, “fresh”, a day such as 2026-12-26, or a seed of up to 20 digits");
  const kept = latest((saved) => from(origin)(saved) && saved.moved) ?? latest(from(origin));
  if (kept && name <= today()) return kept;
  const game = Game.dailyRun(name);
  if (name > today()) throw new Error(`${name} has not come yet. Each day begins at midnight, UTC`);
  return begin(game);
}

export const isAnOpenRun = (saved: SavedGame) => saved.run === true && saved.moved && !saved.finished;

/** Today's run until it has a result. Then any run that is under way, or else today's again, to show how it went. */
const currentRun = (): Sitting => (resultOf(today()) && latest(isAnOpenRun)) || runNamed("daily");

/** The game with which the page opens. A game that was only looked at gives way to The Games, unless a link set it. */
export function firstOffer(): Sitting {
  const wasSet = (saved: SavedGame) => saved.origin?.startsWith("play?") === true;
  const begun = unfinished(() => true, wasSet);
  // Where a run is the latest, it is for `currentRun` to say which.
  const firstRun = begun.findIndex(({ saved }) => saved?.run);
  return firstThatOpens(firstRun < 0 ? begun : begun.slice(0, firstRun)) ?? currentRun();
}

/** `player` is for a record that has no name in it. */
export function imported(record: string | Uint8Array, player?: string): Sitting {
  const game: Game = Game.load(record);
  return Sitting.receive(game, { title: game.runSummary() ? THE_GAMES : titleOf(game.view), player });
}

export function savedSitting(id: string): Sitting {
  const entry = readGame(id);
  if (!entry) throw new Error("that game is not saved in this browser. To send one, use “Link to this game”");
  return Sitting.resume(entry);
}

async function named(
  { path: [name, id = ""], query }: Visit,
  otherwise: () => Sitting | Promise<Sitting>,
): Promise<Sitting> {
  switch (name) {
    case undefined:
      return otherwise();
    case "standard":
      return offered(id, true);
    case "run":
      return id ? runNamed(id) : currentRun();
    case "record": {
      const { record, player } = await readRecordLink(query);
      return imported(record, player);
    }
    case "game":
      return savedSitting(id);
    case "play": {
      const [origin, { setup, seed }] = [`play?${query}`, await readSetupLink(query)];
      return underWay(from(origin)) ?? Sitting.start(setup, { title: titleOfSetup(setup), origin, seed });
    }
    case "duel": {
      const [origin, setup] = [`duel/${id}`, { game: "duel", rules: id } as const];
      return underWay(from(origin)) ?? Sitting.start(setup, { title: titleOfSetup(setup), origin });
    }
    default:
      return offered(name);
  }
}

/** The game that this tab was showing, or else the one that the address names, or else `otherwise`. */
export async function findRecord(visit: Visit, otherwise: () => Sitting | Promise<Sitting>): Promise<Sitting> {
  const pinned = readGame(pinnedGame() ?? "");
  const sitting = pinned ? Sitting.resume(pinned) : await named(visit, otherwise);
  if (visit.signal.aborted) sitting.game.close();
  else {
    pinGame(sitting.id);
    visit.signal.addEventListener("abort", () => sitting.game.close());
  }
  return sitting;
}

/** Shows another view in place of this one. It throws, which ends the making of this one. */
function divert(address: string, { signal }: Visit): never {
  if (!signal.aborted) replaceWith(address);
  throw signal.reason;
}

/** A link for a class resumes its game, which may be that of the pupil who sat here before. */
function offerOwnGame(sitting: Sitting, { signal }: Visit): void {
  const own = button("Start my own game", async () => replaceWith(location.hash, await sitting.again()));
  tell("resumed", "This game was begun here earlier.", own);
  const leave = () => withdraw("resumed");
  signal.addEventListener("abort", leave);
  addEventListener("lanista-move", leave, { signal });
}

/** Whether this tab shows the run of an earlier day, at an address that means today's. One that is under way may go on. */
function showsAnOldDay({ path }: Visit): boolean {
  const saved = readGame(pinnedGame() ?? "")?.saved;
  if (!saved?.origin || !["", "run", "run/daily"].includes(path.join("/"))) return false;
  return /^run\/\d+-/.test(saved.origin) && saved.origin !== dailyOrigin() && !isAnOpenRun(saved);
}

/** As `findRecord`, for a view in which moves are made. It never hands over another person's game. */
export async function findGame(visit: Visit, otherwise: () => Sitting | Promise<Sitting>): Promise<Sitting> {
  if (showsAnOldDay(visit)) history.replaceState(null, "");
  const wasChosen = readGame(pinnedGame() ?? "") !== undefined || visit.path[0] === "game";
  const sitting = await findRecord(visit, otherwise);
  const { received, player } = sitting.card;
  if (received) divert(`#/review/game/${sitting.id}`, visit);
  if (visit.signal.aborted || wasChosen || sitting.finished) return sitting;
  if (player) divert(`#/games/whose/${sitting.id}?${encodeURIComponent(location.hash.slice(1))}`, visit);
  if (visit.path[0] === "play" && sitting.moved) offerOwnGame(sitting, visit);
  return sitting;
}

/** As `goWith`, but in place of this entry of the history. */
export function replaceWith(address: string, sitting?: Sitting): void {
  sitting?.game.close();
  history.replaceState({ game: sitting?.id }, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Goes to `address`, which opens the game afresh from its save. */
export function goWith(address: string, sitting: Sitting): void {
  sitting.game.close();
  go(address, sitting.id);
}
