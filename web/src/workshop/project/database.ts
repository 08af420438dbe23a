/** How a project is written to the browser's storage, and read from it. */
import { inWorkshopDatabase, type Kept, type Slot, Store } from "lanista/internal";
import { asSteps } from "./history.ts";
import { type Assets, asWriting, nameOf, type Project } from "./project.ts";

/** Version 2 added the `ifid` and the history. */
const VERSION = 2;
/** What the history keeps is stored among the project's files, in a folder that none of them can be in. */
const SHELF = ".history/";

/** A value is plain JSON, so that it can be noted at once when the tab closes. Bytes belong with the assets. */
export const projects = new Store<unknown>("project", { earlier: inWorkshopDatabase, persist: true });

export interface Listed {
  entry: Kept<unknown>;
  /** Milliseconds since 1970. */
  updated: number;
  /** Left out if it is damaged, or from a later release. */
  project: Omit<Project, "assets" | "history"> | undefined;
}

function listed(entry: Kept<unknown>): Listed {
  const { version, updated, name, ifid } = Object(entry.value);
  const writing = [1, VERSION].includes(version) ? asWriting(entry.value) : undefined;
  const project = writing && {
    ...writing,
    name: typeof name === "string" ? name : undefined,
    // An older project's id is random, and is the same in every tab and on every visit, whether or not it is edited.
    ifid: typeof ifid === "string" ? ifid : `LANISTA-${entry.id.toUpperCase()}`,
  };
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
  if (!project) return undefined;
  const files = Object.entries(whole.files);
  const assets = Object.fromEntries(files.filter(([name]) => !name.startsWith(SHELF)));
  const onShelf = files.filter(([name]) => name.startsWith(SHELF));
  const shelved = Object.fromEntries(onShelf.map(([name, bytes]) => [name.slice(SHELF.length), bytes]));
  joined = { assets, shelved, files: whole.files };
  const history = { ...asSteps(Object(whole.entry.value).history), shelved };
  return { slot: projects.hold(whole.entry), project: { ...project, assets, history } };
}

/** The store writes the files again only if it is given another object, and so a keystroke must give it the same. */
let joined: { assets: Assets; shelved: Assets; files: Assets } | undefined;

export function write(slot: Slot<unknown>, { assets, history: { shelved, ...history }, ...rest }: Project): void {
  if (joined?.assets !== assets || joined.shelved !== shelved) {
    const onShelf = Object.entries(shelved).map(([key, bytes]) => [SHELF + key, bytes]);
    joined = { assets, shelved, files: { ...assets, ...Object.fromEntries(onShelf) } };
  }
  void projects.open();
  slot.write({ version: VERSION, updated: Date.now(), ...rest, history }, { files: joined.files });
}
