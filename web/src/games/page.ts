import { button, fill, h, heading, link, note, panel, row, stack } from "../shell/dom.ts";
import { download, fileDrop } from "../shell/files.ts";
import { tell, withdraw } from "../shell/messages.ts";
import type { Page } from "../shell/router.ts";
import { goWith, imported } from "./find.ts";
import { downloadRecord } from "./sitting.ts";
import * as store from "./store.ts";

function describe({ id, text, saved }: store.Entry) {
  if (!saved) {
    return [
      h("div", {}, h("h3", {}, "A game that cannot be read"), note("It is damaged, or comes from a later release.")),
      button("Download", () => download("lanista-unread.json", text, "application/json")),
    ];
  }
  const when = new Date(saved.updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return [
    h("div", {}, h("h3", {}, saved.title), note(`${saved.standing} · ${when}`)),
    !saved.finished && link(`#/game/${id}`, "Resume", "button primary"),
    link(`#/review/game/${id}`, "Review", "button"),
    button("Download", () => downloadRecord(saved.record)),
  ];
}

export function gamesPage(): Page {
  const shelves = h("div", { class: "stack", tabindex: -1 });

  const discard = (entries: store.Entry[]) => {
    for (const { id } of entries) store.remove(id);
    const undo = () => {
      for (const { id, text } of entries) store.restore(id, text);
      withdraw("deleted");
      draw();
    };
    tell("deleted", entries.length === 1 ? "Game deleted." : `${entries.length} games deleted.`, button("Undo", undo));
    draw();
    shelves.focus({ preventScroll: true });
  };

  const shelf = (entries: store.Entry[], empty: string) => {
    const item = (entry: store.Entry) =>
      h(
        "li",
        { class: "row" },
        describe(entry),
        button("Delete", () => discard([entry])),
      );
    return entries.length ? h("ul", { class: "saved-games" }, entries.map(item)) : note(empty);
  };

  function draw(): void {
    const entries = store.list().filter(({ saved }) => saved?.moved !== false);
    const finished = entries.filter(({ saved }) => saved?.finished);
    const unfinished = entries.filter(({ saved }) => !saved?.finished);
    const clear = finished.length > 1 && row(button("Delete all finished games", () => discard(finished)));
    fill(
      shelves,
      panel("Unfinished", shelf(unfinished, "None. A game appears here after its first move.")),
      panel("Finished", shelf(finished, "None yet."), clear),
    );
  }
  draw();

  const drop = fileDrop("Open a record", "Drop its file here, or choose it", (bytes) => {
    const sitting = imported(bytes);
    goWith(`#/${sitting.finished ? "review/" : ""}game/${sitting.id}`, sitting);
  });
  const command = (text: string) => h("code", {}, `lanista ${text}`);
  const records = panel(
    "Records",
    drop.element,
    note(
      "A record is the same file here and on the command line. Make one there with ",
      command("gladiators --record FILE"),
      ".",
    ),
    note("Take up a downloaded one with ", command("resume FILE"), " or ", command("review FILE"), "."),
  );
  return {
    title: "Saved games",
    section: "#/games",
    content: [
      heading("Saved games", "Every move is saved in this browser as you make it."),
      h("div", { class: "with-side" }, shelves, stack(records)),
    ],
  };
}
