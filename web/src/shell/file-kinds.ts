/** Tells a file of the wrong kind for what it is, before a parser can describe it in its own words. */
import { decode } from "lanista";

/** Each kind, with the endings of its name and, where its name may mislead, how its bytes start. */
const KINDS = {
  "a rule file": { ending: /\.toml$/i },
  "a roster": { ending: /\.(csv|tsv|xls[xm]?|ods)$/i },
  "an ink story": { ending: /\.ink$/i },
  "a saved game or a compiled story": { ending: /\.json$/i },
  "a web page": { ending: /\.html?$/i },
  "a style sheet": { ending: /\.css$/i },
  "a document": { ending: /\.(pdf|docx?|odt|rtf|pages)$/i, start: /^(%PDF-|\{\\rtf)/ },
  "a picture": { ending: /\.(png|jpe?g|gif|webp|avif|svg|bmp|heic)$/i, start: /^(\x89PNG|\xff\xd8\xff|GIF8[79]a)/ },
  "a sound": { ending: /\.(mp3|og[ga]|opus|wav|m4a|aac|flac)$/i },
  "a zip file": { ending: /\.zip$/i },
};

const WANTED = {
  "a rule file": "A rule file is text, and its name ends in .toml",
  "a roster": "A roster is a spreadsheet, saved as .csv, .xlsx or .ods",
  "an ink story": "An ink story is text, and its name ends in .ink",
};

type Wanted = keyof typeof WANTED;

const refusal = (found: string, wanted: Wanted) => new Error(`it is ${found}. ${WANTED[wanted]}`);

/** It throws if the file is plainly of another kind. */
export function checkKind(bytes: Uint8Array, name: string, wanted: Wanted): void {
  const head = String.fromCharCode(...bytes.subarray(0, 8));
  const kinds = Object.entries<{ ending: RegExp; start?: RegExp }>(KINDS);
  const [found = wanted] =
    kinds.find(([, { start }]) => start?.test(head)) ?? kinds.find(([, { ending }]) => ending.test(name)) ?? [];
  if (found !== wanted) throw refusal(`${found === "a roster" ? "a spreadsheet" : found}, not ${wanted}`, wanted);
}

/** The text of a file that an author will edit, with the line breaks that the editors use. */
export function textOf(bytes: Uint8Array, name: string, wanted: Exclude<Wanted, "a roster">): string {
  checkKind(bytes, name, wanted);
  const text = decode(bytes);
  if (text.includes("\0")) throw refusal("not text", wanted);
  return text.replace(/\r\n?/g, "\n");
}

/** The text of a rule file, which may have faults. One with no key and no table is some other text. */
export function ruleText(bytes: Uint8Array, name: string): string {
  const text = textOf(bytes, name, "a rule file");
  if (!text.trim()) throw new Error("it is empty");
  if (!/^\s*(\[[\w."]+\]|[\w."]+\s*=)/m.test(text)) throw refusal("text with no rules in it", "a rule file");
  return text;
}
