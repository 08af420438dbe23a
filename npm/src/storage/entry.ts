import { type Version, writerOf } from "./version.js";

/** Why the browser would not store something. */
export type Refusal = "full" | "blocked";

export const refusalOf = (error: unknown): Refusal =>
  error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";

/** One state of one thing that is kept. */
export interface Entry<T = unknown> {
  id: string;
  version: Version;
  /** Each kind of thing gives its value a version of its own, and checks it on reading. */
  value: T;
  /** Whether it holds no work yet, as a game with no move. It may be written over, and its loss needs no warning. */
  blank?: boolean | undefined;
  /** A mark that changes whenever its files do. */
  filesMark?: string | undefined;
}

/** Pictures and sounds by name. They are stored apart from the value, so that a keystroke does not write them again. */
export type Files = Readonly<Record<string, Uint8Array>>;

/** Where an entry goes if another has its id. Every tab works out the same, so a write that is repeated lands once. */
export const idBeside = ({ id, version }: Entry) => `${id}:${writerOf(version)}`;

/** Even naming a storage throws where it is blocked. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
