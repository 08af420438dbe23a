/** One character: his cells, by the heading of their column. */
export type CastRow = Readonly<Record<string, string>>;
export type Assets = Readonly<Record<string, Uint8Array>>;

/** All of a project that is text. */
export interface Writing {
  readonly rules: string;
  readonly cast: readonly CastRow[];
  /** The ink files by name. One is `MAIN`. */
  readonly ink: Readonly<Record<string, string>>;
}

/** `removed` items from `at` give way to `inserted`. */
export interface Splice<T> {
  at: number;
  removed: number;
  inserted: T;
}

/** The way back for one thing. Typing keeps a splice, and all else the whole of what was there, or `null` for nothing. */
export type Change =
  | { part: "rules"; to: string | Splice<string> }
  | { part: "cast"; to: readonly CastRow[] | Splice<readonly CastRow[]> }
  | { part: "ink"; name: string; to: string | null | Splice<string> }
  /** `to` is a key of `shelved`. */
  | { part: "assets"; name: string; to: string | null };

export interface Step {
  /** What was done, such as "Removed map.png". Typing has none. */
  label?: string;
  /** Milliseconds since 1970. */
  time: number;
  changes: readonly Change[];
}

export interface History {
  /** The latest last, in both. */
  readonly done: readonly Step[];
  readonly undone: readonly Step[];
  /** The pictures and sounds that those steps would bring back. */
  readonly shelved: Assets;
}

/** An edit makes a new project, so an unchanged part is the same object as before. */
export interface Project extends Writing {
  /** By this a reader's browser knows every edition of the story for the same one. It never changes. */
  readonly ifid: string;
  readonly history: History;
  /** Pictures, sounds and style sheets, by the name that the story's tags use. */
  readonly assets: Assets;
  /** What its author calls it. Left out, that is its story's title. */
  readonly name?: string | undefined;
}

export const MAIN = "story.ink";
/** The file of calls. Every project has it, and none stores it. */
export const CALLS = "lanista.ink";
/** What the rules and the cast are called among the sources. */
export const SOURCE_NAMES = { rules: "rules.toml", roster: "cast.csv" };

export const MOST_FILES = 200;
/** For all of a project's pictures and sounds together. */
export const MOST_ASSET_BYTES = 32 << 20;
export const LONGEST_TITLE = 100;

export const isInk = (name: string) => /\.ink$/i.test(name);
export const isPicture = (name: string) => /\.(png|jpe?g|gif|webp|avif|svg)$/i.test(name);
export const isSound = (name: string) => /\.(mp3|ogg|oga|opus|wav|m4a|aac|flac)$/i.test(name);
export const isStyleSheet = (name: string) => /\.css$/i.test(name);
export const isAsset = (name: string) => isPicture(name) || isSound(name) || isStyleSheet(name);

/** Whether a file of this name stays inside the folder that the sources are unpacked into, on any system. */
export function isFitName(name: string): boolean {
  const isFit = (part: string) => /^[^.\s]/.test(part) && !/[\\:*?"<>|#\p{Cc}]/u.test(part);
  return name.length <= 200 && name.split("/").every(isFit);
}

export function titleOf({ ink }: Writing): string {
  const tagged = /^[ \t]*#[ \t]*title[ \t]*:([^#\n]*)/im.exec(ink[MAIN] ?? "")?.[1];
  return tagged?.trim().slice(0, LONGEST_TITLE) || "Untitled";
}

export const nameOf = (project: Writing & Pick<Project, "name">) => project.name ?? titleOf(project);

/** It throws if the project would be over a limit. */
export function checkSize({ ink, assets }: Project): void {
  if (Object.keys(ink).length + Object.keys(assets).length > MOST_FILES) {
    throw new Error(`a project can have at most ${MOST_FILES} files`);
  }
  if (Object.values(assets).reduce((sum, { length }) => sum + length, 0) > MOST_ASSET_BYTES) {
    throw new Error(`a project's pictures and sounds can come to at most ${MOST_ASSET_BYTES >> 20} MB`);
  }
}

function isTexts(value: unknown): value is Record<string, string> {
  return typeof value === "object" && value !== null && Object.values(value).every((text) => typeof text === "string");
}

export const isCast = (value: unknown): value is CastRow[] => Array.isArray(value) && value.every(isTexts);

/** The writing in something stored or shared, if it is whole. */
export function asWriting(value: unknown): Writing | undefined {
  const { rules, cast, ink } = Object(value);
  const hasStory = isTexts(ink) && MAIN in ink && Object.keys(ink).every((name) => isInk(name) && isFitName(name));
  return typeof rules === "string" && isCast(cast) && hasStory ? { rules, cast, ink } : undefined;
}

export function without<T>(files: Readonly<Record<string, T>>, name: string): Record<string, T> {
  return Object.fromEntries(Object.entries(files).filter(([other]) => other !== name));
}
