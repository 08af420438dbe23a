// The pictures, sounds and style sheet of a story.
import { toBase64 } from "../base64.js";
import { LanistaError } from "../error.js";
import { type AssetFiles, entriesOf } from "./files.js";

export type AssetKind = "picture" | "sound" | "style sheet";

const MOST_MIB = 64;
const TYPES: Record<string, string> = {
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  gif: "image/gif",
  webp: "image/webp",
  avif: "image/avif",
  svg: "image/svg+xml",
  mp3: "audio/mpeg",
  ogg: "audio/ogg",
  oga: "audio/ogg",
  opus: "audio/ogg",
  wav: "audio/wav",
  m4a: "audio/mp4",
  aac: "audio/aac",
  flac: "audio/flac",
  css: "text/css",
};
const KINDS: Record<string, AssetKind> = { image: "picture", audio: "sound", text: "style sheet" };

function typeOf(path: string): string | undefined {
  const ending = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  return Object.hasOwn(TYPES, ending) ? TYPES[ending] : undefined;
}

export const kindOf = (path: string): AssetKind | undefined => KINDS[typeOf(path)?.split("/")[0] ?? ""];

export const endingsOf = (kind: AssetKind) => Object.keys(TYPES).filter((ending) => kindOf(`.${ending}`) === kind);

/** What is the same in two spellings of one path, on whichever system the author works. */
export const folded = (path: string) =>
  path
    .trim()
    .replaceAll("\\", "/")
    .replace(/^(\.\/)+/, "")
    .normalize()
    .toLowerCase();

/** An editor opens its story again at every edit, with the same pictures. */
const encodings = new WeakMap<Uint8Array, string>();

export class Assets {
  readonly files: Map<string, Uint8Array>;

  /** Files of no kind that a story can use are left out. */
  constructor(files: AssetFiles = {}) {
    const usable = entriesOf(files).filter(([path]) => kindOf(path));
    this.files = new Map(usable.map(([path, file]) => [path, ArrayBuffer.isView(file) ? file : new Uint8Array(file)]));
    if ([...this.files.values()].reduce((sum, { length }) => sum + length, 0) > MOST_MIB << 20) {
      const message = `the pictures and sounds come to more than the limit of ${MOST_MIB} MiB`;
      throw new LanistaError({ kind: "too_large", message, suggestion: "save them as JPEG, WebP, MP3 or Ogg" });
    }
  }

  paths(kind: AssetKind): string[] {
    return [...this.files.keys()].filter((path) => kindOf(path) === kind);
  }

  /** The path of the file that a story means by `name`. */
  find(name: string, kind: AssetKind): string | undefined {
    const paths = this.paths(kind);
    const having = (wanted: string) => paths.find((path) => folded(path) === wanted);
    // A file that was given to a browser has lost its folder.
    return paths.includes(name) ? name : (having(folded(name)) ?? having(folded(name).replace(/^.*\//, "")));
  }

  /** An address that holds the whole file. */
  url(name: string, kind: AssetKind): string | undefined {
    const path = this.find(name, kind);
    const bytes = path && this.files.get(path);
    if (!bytes) return undefined;
    if (!encodings.has(bytes)) encodings.set(bytes, toBase64(bytes));
    return `data:${typeOf(path)};base64,${encodings.get(bytes)}`;
  }

  text(name: string, kind: AssetKind): string {
    return new TextDecoder().decode(this.files.get(this.find(name, kind) ?? ""));
  }
}
