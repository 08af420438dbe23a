export interface Spot {
  /** A path among `files`, or the name of the rule file or the roster. */
  file: string;
  /** From 1. A fault of a whole file is on its first line. */
  line: number;
}

export interface StoryFault extends Spot {
  /** An error leaves no story. */
  severity: "error" | "warning";
  message: string;
  suggestion?: string;
}

/** Why something is refused. */
export interface Refusal {
  message: string;
  suggestion?: string | undefined;
}

/** A place in a compiled story, and the words that are written there if they may be written elsewhere. */
export interface Address {
  path: string;
  words?: string | undefined;
}

/** A fault that was found in a compiled story, or in its style sheet. Only the compiler can give an address its line. */
export interface Finding extends Refusal {
  place: Address | Spot;
  severity: StoryFault["severity"];
}

export class Faults {
  readonly #found = new Map<string, StoryFault>();

  /** The same fault in the same place is kept once. */
  add({ file, line }: Spot, severity: StoryFault["severity"], { message, suggestion }: Refusal): void {
    this.#found.set(`${file}:${line}:${message}`, { file, line, severity, message, ...(suggestion && { suggestion }) });
  }

  hasAt({ file, line }: Spot): boolean {
    return [...this.#found.values()].some((fault) => fault.file === file && fault.line === line);
  }

  get hasError(): boolean {
    return [...this.#found.values()].some(({ severity }) => severity === "error");
  }

  /** By file and line. */
  list(): StoryFault[] {
    return [...this.#found.values()].sort((one, other) => one.file.localeCompare(other.file) || one.line - other.line);
  }
}
