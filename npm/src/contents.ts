// Which of an author's files go into a published story. The engine's `publishable` does the same for rules and rosters.
import type { Finding } from "./compile/faults.js";
import { inspect } from "./compile/inspect.js";
import { Assets } from "./story/assets.js";
import type { AssetFiles } from "./story/files.js";

const MOST_NAMED = 10;

export interface Contents {
  /** The pictures, sounds and style sheet that the story can come to use. */
  assets: Map<string, Uint8Array>;
  /** The paths of the others. */
  leftOut: string[];
  /** Files that are missing or not what they seem, and tunnels that cannot return. */
  findings: Finding[];
}

/** `ink` is a compiled story. */
export function contentsOf(ink: string, files: AssetFiles | undefined): Contents {
  const given = new Assets(files);
  const { findings, used } = inspect(ink, given);
  const assets = new Map([...given.files].filter(([path]) => used.includes(path)));
  return { assets, leftOut: [...given.files.keys()].filter((path) => !assets.has(path)), findings };
}

/** A sentence for the author, or "" if nothing is left out. */
export function leftOutNotice(paths: string[]): string {
  if (paths.length === 0) return "";
  const more = paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : "";
  const names = paths.slice(0, MOST_NAMED).join(", ") + more;
  return `The story does not use ${names}, so ${paths.length === 1 ? "it is" : "they are"} left out.`;
}
