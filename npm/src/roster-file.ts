import { decode, type TextFile } from "./engine.js";
import { LanistaError } from "./error.js";

/** How a zip file starts, and how an old or locked workbook does. */
const SIGNATURES = [
  [0x50, 0x4b, 0x03, 0x04],
  [0xd0, 0xcf, 0x11, 0xe0],
];

/** Whether a file is for `sheets`, and not CSV. This loads nothing. */
export function isWorkbook(file: TextFile): boolean {
  if (typeof file === "string") return false;
  const bytes = ArrayBuffer.isView(file) ? file : new Uint8Array(file);
  return SIGNATURES.some((signature) => signature.every((byte, index) => bytes[index] === byte));
}

/** The text of a roster. A workbook needs a reader that takes time to load, and these calls cannot wait. */
export function csvOf(file: TextFile): string {
  if (!isWorkbook(file)) return decode(file);
  const suggestion = 'read it with `sheets` from "lanista/workbook", and give the `csv` of a sheet';
  throw new LanistaError({ kind: "roster", message: "this is a workbook, not CSV", suggestion });
}
