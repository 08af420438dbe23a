import { places, saveIn } from "lanista/internal";
import { download } from "../shell/files.ts";
import { tell } from "../shell/messages.ts";
import { pinGame, pinnedGame } from "../shell/router.ts";
import { runs, standings } from "./best-runs.ts";
import { dayResults, days } from "./days.ts";
import { downloadRecord } from "./record-file.ts";
import { games, readGame } from "./saved.ts";
import { warnAbout } from "./warnings.ts";

function forked(from: string, to: string): void {
  if (pinnedGame() === from) pinGame(to);
  tell("fork", "This game was also played in another tab. Both lines of play are kept, and are listed under Saved.");
}

/** Reads what the player has kept, and from then on tells of whatever is refused, or has to be kept twice. */
export async function openStorage(): Promise<void> {
  warnAbout(games, ({ id, value }) => ({
    work: "moves in",
    title: readGame(id)?.saved?.title ?? "a game that cannot be read",
    file: "record",
    download() {
      const saved = readGame(id)?.saved;
      downloadRecord(saved?.record ?? value, saved?.player);
    },
  }));
  warnAbout(runs, () => ({
    work: "entry in",
    title: "your best runs",
    file: "list",
    download: () => download("lanista-runs.json", standings().text, "application/json"),
  }));
  warnAbout(days, () => ({
    work: "result in",
    title: "your days",
    file: "list",
    download: () => download("lanista-days.json", dayResults().text, "application/json"),
  }));
  warnAbout(places, (entry) => ({
    work: "place in",
    title: saveIn(entry).title,
    file: "save",
    download() {
      const { title, save } = saveIn(places.read(entry.id) ?? entry);
      download(`${title} save.json`, save, "application/json");
    },
  }));
  games.watch({ forked });
  await Promise.all([games.open(), runs.open(), days.open(), places.open()]);
}
