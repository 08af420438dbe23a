/** The files in a zip, under the names that their author gave them, on whichever system it was made. */
import { unzipSync } from "fflate";
import { MOST_ASSET_BYTES, MOST_FILES } from "../project/project.ts";

/** For a zip, packed or unpacked. */
export const MOST_ZIP_BYTES = 2 * MOST_ASSET_BYTES;

/** The letters of the old PC character set, from byte 0x80, in which Windows writes names. */
const PC_LETTERS = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑ";

/** A name that is not marked as UTF-8 comes as one character for each byte. A Mac writes UTF-8, and does not mark it. */
function decoded(name: string): string {
  if (/[^\0-\xff]/.test(name)) return name;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.from(name, (byte) => byte.charCodeAt(0)));
  } catch {
    return name.replace(/[\x80-\xa5]/g, (byte) => PC_LETTERS.charAt(byte.charCodeAt(0) - 0x80));
  }
}

const pathOf = (name: string) =>
  decoded(name)
    .normalize()
    .replaceAll("\\", "/")
    .replace(/^(\.?\/)+/, "");

/** Folders, and what a system or a version control system adds. */
const NO_FILE = /^$|\/$|(^|\/)(\.[^./]|__MACOSX|(Thumbs\.db|desktop\.ini)$)/i;

export function unpacked(zip: Uint8Array): Map<string, Uint8Array> {
  let [size, count] = [0, 0];
  const fits = () => size <= MOST_ZIP_BYTES && count <= 2 * MOST_FILES;
  let found: Record<string, Uint8Array>;
  try {
    found = unzipSync(zip, {
      filter({ name, originalSize }) {
        if (NO_FILE.test(pathOf(name))) return false;
        [size, count] = [size + originalSize, count + 1];
        return fits();
      },
    });
  } catch {
    throw new Error("it is not a zip file, or it is damaged");
  }
  if (!fits()) throw new Error(`it holds more than ${MOST_FILES} files, or more than ${MOST_ZIP_BYTES >> 20} MB`);
  const entries = Object.entries(found).map(([name, bytes]) => [pathOf(name), bytes] as const);
  // To zip a folder puts its name before every file's.
  let folder = entries[0]?.[0].replace(/[^/]*$/, "") ?? "";
  while (!entries.every(([name]) => name.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return new Map(entries.map(([name, bytes]) => [name.slice(folder.length), bytes]));
}
