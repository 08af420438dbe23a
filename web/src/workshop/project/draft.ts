import type { Keeping, Slot } from "lanista/internal";
import { projects, read, write } from "./database.ts";
import { type Manner, recorded, travelled } from "./history.ts";
import type { Project } from "./project.ts";

interface Watcher {
  edited?(before: Project): void;
  /** After any change of `keeping` or of `id`. */
  kept?(): void;
}

/** One tab's hold on one project. It stores every edit as it is made. */
export class Draft {
  #project: Project;
  readonly #slot: Slot<unknown>;
  readonly #watchers = new Set<Watcher>();

  /** With no `slot`, the project is a new one. */
  constructor(project: Project, slot = projects.hold()) {
    this.#project = project;
    this.#slot = slot;
  }

  get project(): Project {
    return this.#project;
  }

  get id(): string {
    return this.#slot.id;
  }

  get keeping(): Keeping {
    return this.#slot.keeping;
  }

  watch(watcher: Watcher, until: AbortSignal): void {
    this.#watchers.add(watcher);
    until.addEventListener("abort", () => this.#watchers.delete(watcher));
    projects.watch({ changed: () => watcher.kept?.() }, until);
  }

  /** Every edit can be undone. */
  edit(change: Partial<Project>, manner: Manner = {}): void {
    this.#become(recorded(this.#project, { ...this.#project, ...change }, manner));
  }

  /** Undoes the last step that was `done`, or does again the last that was `undone`. */
  travel(from: "done" | "undone"): void {
    this.#become(travelled(this.#project, from));
  }

  #become(project: Project): void {
    const before = this.#project;
    this.#project = project;
    this.store();
    for (const watcher of this.#watchers) watcher.edited?.(before);
  }

  store(): void {
    write(this.#slot, this.#project);
  }
}

export async function draftOf(id: string): Promise<Draft | undefined> {
  const stored = await read(id);
  return stored && new Draft(stored.project, stored.slot);
}
