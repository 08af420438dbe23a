/** Tells a file of the wrong kind for what it is, before a parser can describe it in its own words. */
import { decode } from "./engine.js";
import { type Signature, signatureOf } from "./signatures.js";

/** Each kind, with the endings of its name and, where its name may mislead, how its bytes start. */
const KINDS: Record<string, { ending?: RegExp; start?: Signature }> = {
  "a rule file": { ending: /\.toml$/i },
  "a roster": { ending: /\.(csv|tsv|xls[xm]?|ods)$/i },
  "an ink story": { ending: /\.ink$/i },
  "a compiled ink story": { ending: /\.ink\.json$/i, start: "compiled story" },
  "a saved game or a compiled story": { ending: /\.json$/i },
  "a web page": { ending: /\.html?$/i, start: "page" },
  "a published story": { start: "published story" },
  "a style sheet": { ending: /\.css$/i },
  "a document": { ending: /\.(pdf|docx?|odt|rtf|pages)$/i, start: "document" },
  "a picture": { ending: /\.(png|jpe?g|gif|webp|avif|svg|bmp|heic)$/i, start: "picture" },
  "a sound": { ending: /\.(mp3|og[ga]|opus|wav|m4a|aac|flac)$/i, start: "sound" },
  "a zip file": { ending: /\.zip$/i },
};

const WANTED = {
  "a rule file": "A rule file is text, and its name ends in .toml",
  "a roster": "A roster is a spreadsheet, saved as .csv, .xlsx or .ods",
  "an ink story": "An ink story is text, and its name ends in .ink",
  "a compiled ink story": "To make one in Inky, choose File, then Export to JSON",
};

type Wanted = keyof typeof WANTED;

const refusal = (found: string, wanted: Wanted) => new Error(`it is ${found}. ${WANTED[wanted]}`);

/** It throws if the file is plainly of another kind. */
export function checkKind(bytes: Uint8Array, name: string, wanted: Wanted): void {
  const [kinds, signature] = [Object.entries(KINDS), signatureOf(bytes)];
  const [found = wanted] =
    kinds.find(([, { start }]) => start && start === signature) ??
    kinds.find(([, { ending }]) => ending?.test(name)) ??
    [];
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

/** The JSON of a compiled story, whatever its name. */
export function compiledText(bytes: Uint8Array, name: string): string {
  if (signatureOf(bytes) === "compiled story") return decode(bytes);
  const wanted = "a compiled ink story";
  if (!/\.json$/i.test(name)) checkKind(bytes, name, wanted);
  throw refusal(bytes.length > 0 ? `not ${wanted}` : "empty", wanted);
}
