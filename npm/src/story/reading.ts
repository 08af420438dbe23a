import type { Story } from "inkjs";
import { invalid, messageOf } from "../error.js";
import { type Game, LanistaError, type Whole } from "../index.js";
import { InkHost } from "../ink.js";
import { type Book, inkStory } from "./book.js";

/** The most between two choices, as in the terminal. */
const MOST_STEPS = 2_000_000;
const MOST_LINES = 10_000;
/** inkjs's `ErrorType.Error`, which it does not export. The others are warnings. */
const INK_ERROR = 2;

const endless = () =>
  invalid("the story runs on without reaching a choice or an end", "look for a knot that diverts to itself for ever");

/** One reader's way through a story. */
export class Reading {
  /** The lines since the last choice or game. */
  page: string[] = [];
  /** Those of them that are tagged `# heading`. */
  headings: string[] = [];
  /** Why the story cannot go on. */
  fault: LanistaError | undefined;
  readonly #story: Story;
  #steps = 0;

  private constructor(
    private readonly host: InkHost<Story>,
    readonly source: string,
  ) {
    const { story } = host;
    this.#story = story;
    story.allowExternalFunctionFallbacks = true;
    story.onError = (message, type) => {
      if (type === INK_ERROR) throw invalid(`the story has a fault: ${message}`);
    };
    // A loop that prints nothing would never return from Continue.
    const step = story.Step.bind(story);
    story.Step = () => {
      if (++this.#steps > MOST_STEPS) throw endless();
      step();
    };
  }

  static begin(book: Book, seed?: Whole): Reading {
    const reading = new Reading(InkHost.bind(inkStory(book.ink), { ...book, seed }), book.ink);
    reading.proceed();
    return reading;
  }

  static resume(save: string | ArrayBuffer, headings: string[] = []): Reading {
    try {
      const { host, source, page } = InkHost.load(save, inkStory);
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
    return this.fault || this.game ? [] : this.#story.currentChoices.map((choice) => choice.text);
  }

  choose(index: number): void {
    this.#story.ChooseChoiceIndex(index);
    this.proceed();
  }

  /** Turns the page: reads on to the next choice, game or end. */
  proceed(): void {
    [this.page, this.headings, this.#steps] = [[], [], 0];
    try {
      for (let lines = 0; this.#story.canContinue; lines++) {
        if (lines === MOST_LINES) throw endless();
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
