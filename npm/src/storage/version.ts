/**
 * A version vector: the writers whose work a value includes, each with its count of writes, the latest writer first.
 * It tells a value that continues another from one that has diverged from it.
 */
export type Version = readonly (readonly [writer: string, writes: number])[];

/** A value that is further behind than this is taken to have diverged, and so is kept. */
const MOST_WRITERS = 32;

export const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");

/** FNV-1a. It only has to tell two texts apart. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

export const writerOf = (version: Version) => version[0]?.[0] ?? "";

export function next(version: Version, writer: string): Version {
  const writes = version.find(([name]) => name === writer)?.[1] ?? 0;
  return [[writer, writes + 1] as const, ...version.filter(([name]) => name !== writer)].slice(0, MOST_WRITERS);
}

/** Whether `later` is `earlier`, or was made from it. */
export function includes(later: Version, [latest]: Version): boolean {
  return latest !== undefined && later.some(([writer, writes]) => writer === latest[0] && writes >= latest[1]);
}
