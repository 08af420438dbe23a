import { invalid, messageOf } from "../error.js";
import { type Game, LanistaError, type Whole } from "../index.js";
import { InkHost } from "../ink.js";
import type { Book } from "./book.js";
import { Runtime } from "./runtime.js";

/** One reader's way through a story. */
export class Reading {
  /** The lines since the last choice or game. */
  page: string[] = [];
  /** Those of them that are tagged `# heading`. */
  headings: string[] = [];
  /** Why the story cannot go on. */
  fault: LanistaError | undefined;

  private constructor(
    private readonly host: InkHost<Runtime>,
    readonly source: string,
  ) {}

  static begin(book: Book, seed?: Whole): Reading {
    const reading = new Reading(InkHost.bind(new Runtime(book.ink), { ...book, seed }), book.ink);
    reading.proceed();
    return reading;
  }

  static resume(save: string | ArrayBuffer, headings: string[] = []): Reading {
    try {
      const { host, source, page } = InkHost.load(save, (source) => new Runtime(source));
      return Object.assign(new Reading(host, source), { page, headings });
    } catch (error) {
      if (error instanceof LanistaError) throw error;
      throw new LanistaError({ kind: "record", message: `the saved story is damaged: ${messageOf(error)}` });
    }
  }

  get game(): Game | undefined {
    return this.fault ? undefined : this.host.game;
  }

  get choices(): string[] {
    return this.fault || this.game ? [] : this.host.story.choices;
  }

  get isOver(): boolean {
    return !this.fault && !this.game && this.choices.length === 0;
  }

  choose(index: number): void {
    this.host.story.choose(index);
    this.proceed();
  }

  /** Turns the page: reads on to the next choice, game or end. */
  proceed(): void {
    [this.page, this.headings] = [[], []];
    this.host.story.renewLimits();
    try {
      while (this.host.story.canContinue) {
        const { text, tags, game } = this.host.continue();
        if (text) this.page.push(text);
        if (text && tags.includes("heading")) this.headings.push(text);
        if (game) break;
      }
    } catch (error) {
      this.fault = error instanceof LanistaError ? error : invalid(`the story has a fault: ${messageOf(error)}`);
      // A loop's thousands of lines would bury the message.
      this.page = this.page.slice(0, 50);
    }
  }

  save(): string {
    return this.host.save(this.source, this.page);
  }

  close(): void {
    this.host.close();
  }
}
