import type { Spot } from "./faults.js";

/** For each container of a compiled story, by its path: where each instruction is written, if it is the author's. */
export type SourceMap = Map<string, (Spot | undefined)[]>;

/** Where the first of these instructions that is the author's own is written. */
export function locate(map: SourceMap, paths: string[]): Spot | undefined {
  const spots = paths.map((path) => {
    const [, container = "", index] = /^(?:(.*)\.)?(\d+)$/.exec(path) ?? [];
    return map.get(container)?.[Number(index)];
  });
  return spots.find((spot) => spot);
}
