import { download } from "../shell/files.ts";

export const LONGEST_NAME = 40;

/** A name from a field, a link or a file, fit to be shown. */
export function playerName(given: unknown): string | undefined {
  const plain = (typeof given === "string" ? given : "").replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, " ").trim();
  return [...plain].slice(0, LONGEST_NAME).join("").trim() || undefined;
}

/** The file is named for its player too, so that a folder of them can be told apart. */
export function downloadRecord(record: string, player?: string): void {
  const words = player?.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  download(`${["lanista-game", ...words].join("-")}.json`, record, "application/json");
}

/** A file from release 0.2.0 has its player only in its name. A browser numbers a second download of the same name. */
export function playerOfFile(fileName: string): string | undefined {
  return playerName(/^lanista-game-(.+?)(?: ?\(\d+\))?\.json$/.exec(fileName)?.[1]?.replaceAll("-", " "));
}
