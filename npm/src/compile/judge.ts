import { LanistaError, request } from "../index.js";
import type { Refusal } from "./faults.js";

/** Asks the engine whether a word would do, so that a check and a running story never disagree. */
export class Judge {
  readonly #story: number;
  #state = "";

  constructor(setting: { rules?: string; roster?: string } = {}) {
    this.#story = request({ type: "story_start", ...setting }).story;
  }

  /** Adds a character, of whom only the name matters. */
  introduce(name: string, fighter: string): void {
    this.#refusal(() => {
      this.#state = this.#call("lanista_do", "add_character", name, fighter, "");
    });
  }

  check(kind: string, word: string): Refusal | undefined {
    const refusalOf = (word: string) => this.#refusal(() => this.#call("lanista_ask", "check", kind, word, ""));
    const refusal = refusalOf(word);
    const twin = ["NFC", "NFD"].map((form) => word.normalize(form)).find((other) => other !== word);
    if (!refusal || !twin || refusalOf(twin)) return refusal;
    return {
      ...refusal,
      suggestion: `did you mean \`${twin}\`? Its accents look the same, but are other characters: copy it`,
    };
  }

  /** Whether `word` is one of `known`, letter for letter. */
  among(word: string, known: string[]): Refusal | undefined {
    return this.#refusal(() => this.#call("lanista_ask", "check", "word", word, known.join("\n")));
  }

  close(): void {
    request({ type: "story_close", story: this.#story });
  }

  #call(name: string, ...words: string[]): string {
    return String(request({ type: "story_call", story: this.#story, name, arguments: [this.#state, ...words] }).answer);
  }

  #refusal(attempt: () => unknown): Refusal | undefined {
    try {
      attempt();
      return undefined;
    } catch (error) {
      if (!(error instanceof LanistaError)) throw error;
      return { message: error.reason.replace(/^in `\w+`: /, ""), suggestion: error.suggestion };
    }
  }
}

export function judging<T>(setting: ConstructorParameters<typeof Judge>[0], work: (judge: Judge) => T): T {
  const judge = new Judge(setting);
  try {
    return work(judge);
  } finally {
    judge.close();
  }
}

/** Whether the word is so near a right one that it is surely a slip. */
export const isSlip = (refusal: Refusal | undefined) => !!refusal?.suggestion?.startsWith("did you mean");
