import { StreamLanguage, type StringStream } from "@codemirror/language";

interface Place {
  isInComment: boolean;
  /** Whether the line is all logic, as after `~` or `VAR`. */
  isLogic: boolean;
  /** How many braces are open on this line. */
  braces: number;
}

function atStartOfLine(stream: StringStream, place: Place): string | undefined {
  if (stream.match(/^=.*?(?=\/\/|$)/)) return "heading";
  if (stream.match(/^TODO\b.*/)) return "comment";
  if (stream.match(/^INCLUDE\b/)) return "keyword";
  if (stream.match(/^(~|(VAR|CONST|LIST|EXTERNAL)\b)/)) {
    place.isLogic = true;
    return "keyword";
  }
  return stream.match(/^([*+]\s*|-(?!>)\s*)+/) ? "keyword" : undefined;
}

function inLogic(stream: StringStream): string | null {
  if (stream.match(/^"[^"]*"/)) return "string";
  if (stream.match(/^\d+(\.\d+)?/)) return "number";
  if (stream.match(/^\w+(?=\()/)) return "propertyName";
  if (!stream.match(/^\w+/)) stream.next();
  return /^(temp|return|else|true|false)$/.test(stream.current()) ? "keyword" : null;
}

function token(stream: StringStream, place: Place): string | null {
  if (stream.sol()) Object.assign(place, { isLogic: false, braces: 0 });
  if (place.isInComment || stream.match("/*")) {
    place.isInComment = !stream.match(/^.*?\*\//);
    if (place.isInComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";
  const opening = stream.string.slice(0, stream.pos).trim() === "" && atStartOfLine(stream, place);
  if (opening) return opening;
  if (stream.match(/^\\./)) return null;
  if (stream.match(/^(->|<-)\s*[\p{L}\p{N}_.]*/u)) {
    place.isLogic ||= stream.peek() === "(";
    return "link";
  }
  if (stream.match(/^[{}]/)) {
    place.braces += stream.current() === "{" ? 1 : -1;
    return "keyword";
  }
  if (place.isLogic || place.braces > 0) return inLogic(stream);
  if (stream.match(/^(#.*|<\/?[a-z][^>]*>|<>)/)) return "meta";
  if (stream.match(/^[[\]]/)) return "keyword";
  if (!stream.match(/^\w+/)) stream.next();
  return null;
}

/** Enough of ink to colour it. The compiler alone judges it. */
export const inkLanguage = StreamLanguage.define({
  startState: (): Place => ({ isInComment: false, isLogic: false, braces: 0 }),
  token,
  languageData: { commentTokens: { line: "//" } },
});
