import { decode, roster } from "lanista";
import { type Drop, fileDrop } from "./files.ts";
import type { TextFile } from "./rule-choice.ts";

export function rosterDrop(take: (file: TextFile) => void): Drop {
  return fileDrop("Roster", "Drop a .csv file here, or choose one", (bytes, name) => {
    const text = decode(bytes);
    roster(text);
    take({ name, text });
  });
}
