import { dateAndTime } from "lanista/internal";
import { button, type Child, fill, h, note, row } from "../shell/dom.ts";
import { explain } from "../shell/explain.ts";
import { problemLine, tell } from "../shell/messages.ts";
import { fileButton } from "./files.ts";
import { openDialog } from "./part.ts";
import { type Listed, list as listProjects, nameIn, projects } from "./project/database.ts";
import { Draft, draftOf } from "./project/draft.ts";
import { LONGEST_TITLE } from "./project/project.ts";
import { starter } from "./project/starter.ts";
import { chooseDuel } from "./rules/duels.ts";
import { projectIn } from "./sharing/sources.ts";
import { MOST_ZIP_BYTES } from "./sharing/zip.ts";

const item = (title: string, detail: string, ...buttons: Child[]) =>
  h("li", { class: "row" }, h("div", {}, h("strong", {}, title), note(detail)), buttons);

/** Puts a question in the place of a project's line, and gives what brings the line back. */
function interrupt(line: HTMLElement, question: HTMLElement): () => void {
  line.replaceWith(question);
  question.querySelector<HTMLElement>("input, button")?.focus();
  return () => {
    question.replaceWith(line);
    line.querySelector("button")?.focus();
  };
}

/** Lists the author's projects, and starts or brings in another. Nothing here replaces one. */
export async function showProjects(current: Draft, signal: AbortSignal, open: (draft: Draft) => void): Promise<void> {
  const [list, problem] = [h("ul", { class: "saved-games" }), problemLine()];
  const attempt = (action: () => Promise<void>) => {
    fill(problem);
    action().catch((error: unknown) => fill(problem, explain(error)));
  };

  async function take(id: string): Promise<Draft> {
    const draft = id === current.id ? current : await draftOf(id);
    if (!draft) throw new Error("it has been deleted in another tab");
    return draft;
  }

  async function showAgain(): Promise<void> {
    await projects.settled();
    await showList();
    dialog.querySelector("button")?.focus();
  }

  function askName(line: HTMLElement, id: string, name: string): void {
    const input = h("input", { type: "text", value: name, maxlength: LONGEST_TITLE, "aria-label": "Project’s name" });
    const onsubmit = (event: Event) => {
      event.preventDefault();
      attempt(async () => {
        (await take(id)).edit({ name: input.value.trim() || undefined });
        await showAgain();
      });
    };
    const buttons = [h("button", { class: "primary" }, "Keep this name"), button("Cancel", () => back())];
    const back = interrupt(line, h("li", {}, h("form", { class: "row", onsubmit }, input, buttons)));
    input.select();
  }

  function askToDelete(line: HTMLElement, { entry }: Listed): void {
    const remove = async () => {
      const removed = await projects.remove([entry]);
      await showAgain();
      if (removed.length === 0)
        throw new Error("it has been edited in another tab since this list was made, so it was kept");
    };
    const buttons = [button("Keep it", () => back()), button("Delete for good", () => attempt(remove))];
    const back = interrupt(line, item(nameIn(entry), "Delete it for good?", buttons));
  }

  function storedItem(stored: Listed): HTMLElement {
    const { entry, project, updated } = stored;
    const [name, isOpen] = [nameIn(entry), entry.id === current.id];
    const state = entry.refusal ? "Not saved: only this tab has it" : dateAndTime(updated);
    const line: HTMLElement = item(
      name,
      isOpen ? `${state} · open now` : state,
      project && !isOpen && button("Open", () => attempt(async () => open(await take(entry.id)))),
      project && button("Rename", () => askName(line, entry.id, name)),
      !isOpen && button("Delete", () => askToDelete(line, stored)),
    );
    return line;
  }

  async function showList(): Promise<void> {
    fill(list, (await listProjects()).map(storedItem));
    if (!list.firstChild) fill(list, h("li", {}, note("A project is listed here from its first edit.")));
  }

  const bringIn = ([file]: File[]) =>
    attempt(async () => {
      if (!file) return;
      if (file.size > MOST_ZIP_BYTES) throw new Error(`it is larger than ${MOST_ZIP_BYTES >> 20} MB`);
      const { project, notices } = await projectIn(new Uint8Array(await file.arrayBuffer()));
      const draft = new Draft(project);
      draft.store();
      await projects.settled();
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
