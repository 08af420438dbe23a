import type { TextFile } from "../index.js";

/** Something for each path, as an object or a map. */
export type ByPath<T> = Readonly<Record<string, T>> | ReadonlyMap<string, T>;

/** The bytes of pictures, sounds and style sheets, under the names that a story gives them. */
export type AssetFiles = ByPath<Uint8Array | ArrayBuffer>;

/** An author's files. */
export interface StoryFiles {
  /** The story, compiled to JSON. */
  ink: TextFile;
  roster?: TextFile;
  /** A rule file, or the name of built-in rules. */
  rules?: TextFile;
  /** Left out, it comes from the story's `# title:` tag. */
  title?: string;
  /** Show the story as Inky's export does, with its harmless HTML and its tags. Left out, it is plain text. */
  markup?: boolean;
  /** With `markup`: the files that its tags and its `<img>` elements name. */
  assets?: AssetFiles;
}

export function entriesOf<T>(files: ByPath<T>): [string, T][] {
  return files instanceof Map ? [...files] : Object.entries(files);
}
