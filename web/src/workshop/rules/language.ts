import { indentService, StreamLanguage, StringStream } from "@codemirror/language";
import { CONNECTIVES, FUNCTIONS, holdsScript, STATEMENTS } from "./vocabulary.ts";

/** Where in a rule file the reading stands. */
export interface Place {
  table: string;
  key: string;
  /** The quotes that will end the text that is open, if one is. */
  quotes: string;
}

const startOfFile = (): Place => ({ table: "", key: "", quotes: "" });

export const NAME = /[\p{L}_][\p{L}\p{N}_]*/u;

/** Dice whose numbers are plain, with whatever is done to them, as in `4d6kh3`. */
export const DICE = String.raw`\d*d(?:\d+|%|f)(?:(?:[kd][hl]|r[or]|cs)(?:[<>]?=)?\d*|!(?!=))*(?!\w)`;
const DICE_HERE = new RegExp(`^${DICE}`, "i");
/** What follows a number of dice or of faces that is in brackets. */
const REST_OF_DICE = /^(?:d(?=\()|(?:[kd][hl]|r[or]|cs)(?:[<>]?=)?\d*(?!\w))/i;

function inScript(stream: StringStream, quotes: string): string | null {
  if (stream.match(quotes.length === 3 ? /^#.*?(?='''|"""|$)/ : /^#[^"']*/)) return "comment";
  if (quotes !== '"' && stream.match(/^"[^"]*"/)) return "string";
  const followsDice = stream.string[stream.pos - 1] === ")" || stream.match(/^d\(/i, false);
  if (stream.match(DICE_HERE) || stream.match(/^\d+d(?=\()/i) || (followsDice && stream.match(REST_OF_DICE)))
    return "atom";
  if (stream.match(/^\d+(\.\d+)?/)) return "number";
  if (stream.match(/^(my|their)\.[\p{L}\p{N}_]*/u)) return "propertyName";
  if (!stream.match(NAME)) stream.next();
  const word = stream.current();
  return Object.hasOwn(STATEMENTS, word) || Object.hasOwn(FUNCTIONS, word) || CONNECTIVES.includes(word)
    ? "keyword"
    : null;
}

function inText(stream: StringStream, place: Place): string | null {
  if (stream.match(place.quotes)) {
    place.quotes = "";
    return "string";
  }
  const isEscape = place.quotes.startsWith('"') && stream.match(/^\\./);
  if (!isEscape && holdsScript(place.table, place.key)) return inScript(stream, place.quotes);
  if (!isEscape) stream.next();
  return "string";
}

/** Reads one token of TOML, or of a script inside it. */
export function token(stream: StringStream, place: Place): string | null {
  if (stream.sol() && place.quotes.length === 1) place.quotes = "";
  if (place.quotes) return inText(stream, place);
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  const startsLine = stream.string.slice(0, stream.pos).trim() === "";
  if (startsLine && stream.match(/^\[\[?\s*[\p{L}_][^\]]*\]*/u)) {
    place.table = stream.current().replace(/[[\]\s]/g, "");
    return "heading";
  }
  if (stream.match(/^[\p{L}\p{N}_.-]+(?=\s*=)/u)) {
    place.key = stream.current();
    return "propertyName";
  }
  if (stream.match(/^('''|"""|'|")/)) {
    place.quotes = stream.current();
    return "string";
  }
  if (stream.match(/^(-?\d[\d._]*|true\b|false\b)/)) return "number";
  if (!stream.match(NAME)) stream.next();
  return null;
}

/** Reads `text` as the highlighter does, and gives where that leaves off. */
export function walk(text: string, see?: (style: string | null, word: string, place: Place) => void) {
  const place = startOfFile();
  let style: string | null = null;
  for (const line of text.split("\n")) {
    style = null;
    if (place.quotes.length === 1) place.quotes = "";
    for (const stream = new StringStream(line, 4, 4); !stream.eol(); stream.start = stream.pos) {
      style = token(stream, place);
      see?.(style, stream.current(), place);
    }
  }
  return { ...place, style };
}

/** A new line starts as far in as the last, and further after a colon. */
const indentation = indentService.of((context, position) => {
  const { text } = context.lineAt(position, -1);
  return text.length - text.trimStart().length + (/^\s*(if|elif|else|repeat)\b.*:\s*$/.test(text) ? context.unit : 0);
});

export const ruleLanguage = [
  StreamLanguage.define({ startState: startOfFile, token, languageData: { commentTokens: { line: "#" } } }),
  indentation,
];
