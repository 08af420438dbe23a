/** A record is the same on the command line and has no place for its player's name, so the file's name carries it. */
import { download } from "../shell/files.ts";

export const LONGEST_NAME = 40;

/** A name from a field, a link or a file, fit to be shown. */
export function playerName(given: string | null | undefined): string | undefined {
  const plain = (given ?? "").replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, " ").trim();
  return [...plain].slice(0, LONGEST_NAME).join("") || undefined;
}

export function downloadRecord(record: string, player?: string): void {
  const words = player?.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  download(`${["lanista-game", ...words].join("-")}.json`, record, "application/json");
}

/** A browser numbers a second download of the same name. */
export function playerOfFile(fileName: string): string | undefined {
  return playerName(/^lanista-game-(.+?)(?: ?\(\d+\))?\.json$/.exec(fileName)?.[1]?.replaceAll("-", " "));
}
