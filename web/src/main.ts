import { guardTaps } from "lanista/internal";
import { openStorage } from "./games/storage.ts";
import { playPage } from "./play/page.ts";
import { isStoryLatest } from "./play/story-under-way.ts";
import { acceptDrops } from "./shell/files.ts";
import { loadingPage } from "./shell/loading.ts";
import { reportStrayFailures } from "./shell/messages.ts";
import { keepOffline } from "./shell/offline.ts";
import { failurePage, type Page, pinnedGame, show, startRouter, type Visit } from "./shell/router.ts";
import { engineReady } from "./solver/engine.ts";

/** Only the game is fetched on arrival. Every other view comes when it is asked for. */
async function route(visit: Visit): Promise<Page> {
  if (visit.path.length === 0 && !pinnedGame() && isStoryLatest()) {
    history.replaceState(null, "", "#/circus");
    return route({ ...visit, path: ["circus"] });
  }
  const rest = { ...visit, path: visit.path.slice(1) };
  switch (visit.path[0]) {
    case "teletype":
      return (await import("./play/teletype.ts")).teletypePage(rest);
    case "circus":
      return (await import("./play/circus.ts")).circusPage(rest);
    case "duels":
      return (await import("./play/duels.ts")).duelsPage();
    case "setup":
      return (await import("./play/setup-form.ts")).setupPage(rest);
    case "learn":
      return (await import("./learn/page.ts")).learnPage(rest);
    case "review":
      return (await import("./learn/review.ts")).reviewPage(rest);
    case "balance":
      return route({ ...visit, path: ["workshop", "rules", "what-if"], query: "" });
    case "publish":
      return route({ ...visit, path: ["workshop", "publish"], query: "" });
    case "workshop":
      return (await import("./workshop/page.ts")).workshopPage(rest);
    case "games":
      return (await import("./games/page.ts")).gamesPage(rest);
    default:
      return playPage(visit);
  }
}

/** An engine that is stored on this device comes without a flash of the sign. */
const PATIENCE_MS = 150;

const ready = Promise.all([engineReady, openStorage()]);

async function routeOnceReady(visit: Visit): Promise<Page> {
  const patience = setTimeout(() => visit.signal.aborted || show(loadingPage(visit)), PATIENCE_MS);
  try {
    await ready;
  } catch (error) {
    return failurePage("The games could not be loaded", error);
  } finally {
    clearTimeout(patience);
  }
  // A game that was only passed on the way is not started.
  return visit.signal.aborted ? loadingPage(visit) : route(visit);
}

acceptDrops();
guardTaps(document);
reportStrayFailures();
startRouter(routeOnceReady);
ready.then(keepOffline, () => {});
