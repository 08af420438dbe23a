import { button, fill, h, note, row } from "../shell/dom.ts";
import { explain } from "../shell/explain.ts";
import { problemLine, tell } from "../shell/messages.ts";
import { fileButton } from "./files.ts";
import { openDialog } from "./part.ts";
import * as database from "./project/database.ts";
import { Draft, draftOf, unstored } from "./project/draft.ts";
import { titleOf } from "./project/project.ts";
import { starter } from "./project/starter.ts";
import { chooseDuel } from "./rules/duels.ts";
import { MOST_ZIP_BYTES, projectIn } from "./sharing/sources.ts";

const when = (time: number) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Lists the author's projects, and starts or brings in another. Nothing here replaces one. */
export async function showProjects(current: Draft, signal: AbortSignal, open: (draft: Draft) => void): Promise<void> {
  const [list, problem] = [h("ul", { class: "saved-games" }), problemLine()];
  const attempt = (action: () => Promise<void>) => {
    fill(problem);
    action().catch((error: unknown) => fill(problem, explain(error)));
  };

  const item = (title: string, detail: string, ...buttons: (HTMLElement | false)[]) =>
    h("li", { class: "row" }, h("div", {}, h("strong", {}, title), note(detail)), buttons);

  function storedItem(stored: database.Listed): HTMLElement {
    const title = stored.writing ? titleOf(stored.writing) : "A project that this page cannot read";
    if (stored.id === current.id) return item(title, `${when(stored.updated)} · open now`);
    const take = async () => {
      const draft = await draftOf(stored.id);
      if (!draft) throw new Error("it has been deleted in another tab");
      open(draft);
    };
    const remove = async () => {
      const isGone = await database.remove(stored);
      await Promise.all(Array.from(unstored, (draft) => draft.store()));
      await showList();
      dialog.querySelector("button")?.focus();
      if (!isGone) throw new Error("it has been edited in another tab since this list was made, so it was kept");
    };
    const askFirst = () => {
      const keep = button("Keep it", () => {
        asking.replaceWith(line);
        line.querySelector("button")?.focus();
      });
      const asking = item(
        title,
        "Delete it for good?",
        keep,
        button("Delete for good", () => attempt(remove)),
      );
      line.replaceWith(asking);
      keep.focus();
    };
    const opener = stored.writing !== undefined && button("Open", () => attempt(take));
    const line = item(title, when(stored.updated), opener, button("Delete", askFirst));
    return line;
  }

  async function showList(): Promise<void> {
    const stored = await database.list().catch(() => []);
    const waiting = [...unstored].filter(({ keeping }) => keeping !== "saving");
    const waitingItem = (draft: Draft) =>
      item(
        titleOf(draft.project),
        "Not saved: only this tab has it",
        draft !== current && button("Open", () => open(draft)),
      );
    const others = stored.filter(({ id }) => !waiting.some((draft) => draft.id === id));
    fill(list, waiting.map(waitingItem), others.map(storedItem));
    if (!list.firstChild) fill(list, h("li", {}, note("A project is listed here from its first edit.")));
  }

  const bringIn = ([file]: File[]) =>
    attempt(async () => {
      if (!file) return;
      if (file.size > MOST_ZIP_BYTES) throw new Error(`it is larger than ${MOST_ZIP_BYTES >> 20} MB`);
      const { project, notices } = projectIn(new Uint8Array(await file.arrayBuffer()));
      const draft = new Draft(project);
      await draft.store();
      open(draft);
      if (notices.length > 0) tell("file", notices.join(" "));
    });

  const startNew = () => chooseDuel("A new project starts from", signal, ({ file }) => open(new Draft(starter(file))));
  await showList();
  const dialog = openDialog(
    "Projects",
    signal,
    row(button("Start a new project", startNew, "primary"), fileButton("Open sources (.zip)", ".zip", bringIn)),
    problem,
    list,
    note("Projects are kept in this browser alone, which may clear them. To keep one for good, download its sources."),
  );
}
