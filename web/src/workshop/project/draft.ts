import { type Mark, newId, read, write } from "./database.ts";
import type { Project } from "./project.ts";

/** `new`: it has not been edited, so there is nothing to store. */
export type Keeping = "new" | "saving" | "saved" | "full" | "blocked";

interface Watcher {
  edited?(before: Project): void;
  /** After any change of `keeping`. */
  kept?(): void;
  /** This tab's copy now has an id of its own, and the other tab's keeps the old one. */
  forked?(): void;
}

/** The drafts with edits that storage does not hold. They last until the tab is closed. */
export const unstored = new Set<Draft>();

addEventListener("beforeunload", (event) => {
  if (unstored.size > 0) event.preventDefault();
});

/** One tab's hold on one project. It stores every edit as it is made. */
export class Draft {
  #project: Project;
  #mark: Mark;
  /** What storage held when this tab last read or wrote there. */
  #stored: Project | undefined;
  #keeping: Keeping;
  #isWriting = false;
  readonly #watchers = new Set<Watcher>();

  /** With no `mark`, the project is a new one. */
  constructor(project: Project, mark?: Mark) {
    this.#project = project;
    this.#mark = mark ?? { id: newId(), revision: undefined };
    this.#stored = mark && project;
    this.#keeping = mark ? "saved" : "new";
  }

  get project(): Project {
    return this.#project;
  }

  get id(): string {
    return this.#mark.id;
  }

  get keeping(): Keeping {
    return this.#keeping;
  }

  watch(watcher: Watcher, until: AbortSignal): void {
    this.#watchers.add(watcher);
    until.addEventListener("abort", () => this.#watchers.delete(watcher));
  }

  edit(change: Partial<Project>): void {
    const before = this.#project;
    this.#project = { ...before, ...change };
    void this.store();
    for (const watcher of this.#watchers) watcher.edited?.(before);
  }

  /** Edits that are made during a write go together in the next. */
  async store(): Promise<void> {
    unstored.add(this);
    if (this.#isWriting) return;
    this.#isWriting = true;
    if (this.#keeping === "new" || this.#keeping === "saved") this.#become("saving");
    try {
      while (this.#stored !== this.#project) await this.#write(this.#project);
      unstored.delete(this);
      this.#become("saved");
    } catch (error) {
      this.#become(error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked");
    } finally {
      this.#isWriting = false;
    }
  }

  async #write(project: Project): Promise<void> {
    const [{ id }, isFirst] = [this.#mark, !this.#stored];
    this.#mark = await write(project, this.#mark, this.#stored?.assets);
    this.#stored = project;
    if (this.id !== id) for (const watcher of this.#watchers) watcher.forked?.();
    // Without this, a browser may clear the storage of a site that has not been visited for some days.
    if (isFirst) navigator.storage?.persist?.().catch(() => false);
  }

  #become(keeping: Keeping): void {
    this.#keeping = keeping;
    for (const watcher of this.#watchers) watcher.kept?.();
  }
}

/** A hold on the project with this id: the one that waits in this tab, or else what storage has. */
export async function draftOf(id: string): Promise<Draft | undefined> {
  const waiting = [...unstored].find((draft) => draft.id === id);
  if (waiting) return waiting;
  const stored = await read(id);
  return stored && new Draft(stored.project, stored.mark);
}
