/** How a project is written to the browser's storage, and read from it. */
import { inWorkshopDatabase, type Kept, type Slot, Store } from "lanista/internal";
import { asWriting, nameOf, type Project } from "./project.ts";

const VERSION = 1;

/** A value is plain JSON, so that it can be noted at once when the tab closes. Bytes belong with the assets. */
export const projects = new Store<unknown>("project", { earlier: inWorkshopDatabase, persist: true });

export interface Listed {
  entry: Kept<unknown>;
  /** Milliseconds since 1970. */
  updated: number;
  /** Left out if it is damaged, or from a later release. */
  project: Omit<Project, "assets"> | undefined;
}

function listed(entry: Kept<unknown>): Listed {
  const { version, updated, name } = Object(entry.value);
  const writing = version === VERSION ? asWriting(entry.value) : undefined;
  const project = writing && { ...writing, name: typeof name === "string" ? name : undefined };
  return { entry, updated: Number(updated) || 0, project };
}

export function nameIn(entry: Kept<unknown>): string {
  const { project } = listed(entry);
  return project ? nameOf(project) : "A project that this page cannot read";
}

/** The latest first. */
export async function list(): Promise<Listed[]> {
  await projects.open();
  return projects
    .list()
    .map(listed)
    .sort((one, other) => other.updated - one.updated);
}

export async function read(id: string): Promise<{ slot: Slot<unknown>; project: Project } | undefined> {
  await projects.open();
  const whole = await projects.readWhole(id);
  const project = whole && listed(whole.entry).project;
  return project && { slot: projects.hold(whole.entry), project: { ...project, assets: whole.files } };
}

export function write(slot: Slot<unknown>, { assets, ...rest }: Project): void {
  void projects.open();
  slot.write({ version: VERSION, updated: Date.now(), ...rest }, { files: assets });
}
