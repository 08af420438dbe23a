import { indentService, StreamLanguage, type StringStream } from "@codemirror/language";
import { CONNECTIVES, FUNCTIONS, holdsScript, STATEMENTS } from "./vocabulary.ts";

/** Where in a rule file the reading stands. */
export interface Place {
  table: string;
  key: string;
  /** The quotes that will end the text that is open, if one is. */
  quotes: string;
}

export const startOfFile = (): Place => ({ table: "", key: "", quotes: "" });

export const NAME = /[\p{L}_][\p{L}\p{N}_]*/u;

function inScript(stream: StringStream, quotes: string): string | null {
  if (stream.match(quotes.length === 3 ? /^#.*?(?='''|"""|$)/ : /^#[^"']*/)) return "comment";
  if (quotes !== '"' && stream.match(/^"[^"]*"/)) return "string";
  if (stream.match(/^\d*d\d+\b/i)) return "atom";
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

/** A new line starts as far in as the last, and further after a colon. */
const indentation = indentService.of((context, position) => {
  const { text } = context.lineAt(position, -1);
  return text.length - text.trimStart().length + (/^\s*(if|elif|else)\b.*:\s*$/.test(text) ? context.unit : 0);
});

export const ruleLanguage = [
  StreamLanguage.define({ startState: startOfFile, token, languageData: { commentTokens: { line: "#" } } }),
  indentation,
];
