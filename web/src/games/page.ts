import type { Entry } from "lanista/internal";
import { dateAndTime } from "lanista/internal";
import { button, fill, h, heading, link, note, panel, row, stack } from "../shell/dom.ts";
import { download, fileDrop } from "../shell/files.ts";
import { isShown, tell, withdraw } from "../shell/messages.ts";
import type { Page, Visit } from "../shell/router.ts";
import { goWith, imported } from "./find.ts";
import { downloadRecord, playerOfFile } from "./record-file.ts";
import { allGames, games, type Listed } from "./saved.ts";
import { whosePage } from "./whose.ts";

/** What Undo would bring back: all that was deleted since its message appeared. */
let deleted: Entry<string>[] = [];

function describe({ id, value, saved, refusal }: Listed) {
  if (!saved) {
    return [
      h("div", {}, h("h3", {}, "A game that cannot be read"), note("It is damaged, or comes from a later release.")),
      button("Download", () => download("lanista-unread.json", value, "application/json")),
    ];
  }
  const when = dateAndTime(saved.updated);
  const title = [saved.title, saved.player, saved.retry && "a retry"].filter(Boolean).join(" · ");
  const risk = refusal && h("p", { class: "failed" }, "Not saved: its latest moves are only in this tab.");
  return [
    h("div", {}, h("h3", {}, title), note(`${saved.standing} · ${when}`), risk),
    !saved.finished && !saved.received && link(`#/game/${id}`, "Resume", "button primary"),
    link(`#/review/game/${id}`, "Review", "button"),
    button("Download", () => downloadRecord(saved.record, saved.player)),
  ];
}

function undo(): void {
  withdraw("deleted");
  games.restore(deleted);
}

async function remove(entries: Listed[]): Promise<void> {
  const removed = await games.remove(entries);
  if (removed.length < entries.length) {
    tell("kept", "A game has changed in another tab since this list was drawn, so it was not deleted here.");
  }
  if (removed.length === 0) return;
  deleted = [...(isShown("deleted") ? deleted : []), ...removed];
  tell("deleted", deleted.length === 1 ? "Game deleted." : `${deleted.length} games deleted.`, button("Undo", undo));
}

export function gamesPage(visit: Visit): Page {
  if (visit.path[0] === "whose") return whosePage(visit);
  const shelves = h("div", { class: "stack", tabindex: -1 });

  const discard = (entries: Listed[]) => {
    void remove(entries);
    shelves.focus({ preventScroll: true });
  };

  const shelf = (entries: Listed[], empty: string) => {
    const item = (entry: Listed) =>
      h(
        "li",
        { class: "row" },
        describe(entry),
        button("Delete", () => discard([entry])),
      );
    return entries.length ? h("ul", { class: "saved-games" }, entries.map(item)) : note(empty);
  };

  function draw(): void {
    const all = allGames();
    const received = all.filter(({ saved }) => saved?.received);
    const entries = all.filter(({ saved }) => saved?.moved !== false && !saved?.received);
    const finished = entries.filter(({ saved }) => saved?.finished);
    const unfinished = entries.filter(({ saved }) => !saved?.finished);
    const clear = finished.length > 1 && row(button("Delete all finished games", () => discard(finished)));
    const clearReceived = received.length > 1 && row(button("Delete all of these", () => discard(received)));
    fill(
      shelves,
      received.length > 0 && panel("From files and links", shelf(received, ""), clearReceived),
      panel("Unfinished", shelf(unfinished, "None. A game appears here after its first move.")),
      panel("Finished", shelf(finished, "None yet."), clear),
    );
  }
  draw();
  games.watch({ changed: draw }, visit.signal);

  const open = (bytes: Uint8Array, name: string, count: number) => {
    const sitting = imported(bytes, playerOfFile(name));
    const toPlay = !sitting.finished && !sitting.card.received;
    if (count === 1) goWith(`#/${toPlay ? "" : "review/"}game/${sitting.id}`, sitting);
    else sitting.game.close();
    return false;
  };
  const drop = fileDrop("Open a record", "Drop one file or several here, or choose them", open, { several: true });
  const command = (text: string) => h("code", {}, `lanista ${text}`);
  const records = panel(
    "Records",
    drop.element,
    note("A record is a whole game in one file. Open here those that pupils hand in, or that you downloaded earlier."),
    note(
      "The command-line program reads the same files: ",
      command("resume FILE"),
      " or ",
      command("review FILE"),
      ".",
    ),
  );
  return {
    title: "Saved games",
    section: "#/games",
    content: [
      heading("Saved games", "The games that you have played or opened in this browser."),
      h("div", { class: "with-side" }, shelves, stack(records)),
    ],
  };
}
