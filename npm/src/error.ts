import type { ErrorKind, Fault } from "./types.js";

/** Why something was refused. Nothing has changed, and the module is as usable as before. */
export class LanistaError extends Error {
  override readonly name = "LanistaError";
  readonly kind: ErrorKind;
  /** The cause alone. `message` has the line and the suggestion too. */
  readonly reason: string;
  /** The line of the file at fault, from 1. */
  readonly line: number | undefined;
  /** Where on that line, from 1, and for how many characters. */
  readonly column: number | undefined;
  readonly length: number | undefined;
  readonly suggestion: string | undefined;

  constructor({ kind, message, line, column, length, suggestion }: Fault) {
    super(`${line ? `line ${line}: ` : ""}${message}${suggestion ? `; ${suggestion}` : ""}`);
    this.kind = kind;
    this.reason = message;
    this.line = line ?? undefined;
    this.column = column ?? undefined;
    this.length = length ?? undefined;
    this.suggestion = suggestion ?? undefined;
  }

  /** Plain data, which can leave a worker and be given to the constructor. */
  toJSON(): Fault {
    const { kind, reason, line, column, length, suggestion } = this;
    const place = column === undefined ? { line } : { line, column, length };
    return { kind, message: reason, ...place, suggestion };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function invalid(message: string, suggestion?: string): LanistaError {
  return new LanistaError({ kind: "invalid", message, suggestion });
}

/** The engine puts backticks around what it quotes, as a terminal would. */
export const QUOTED = /`([^`]+)`/g;

/** The engine's words, with the quotation marks of the page. */
export const worded = (text: string) => text.replace(QUOTED, "“$1”");
