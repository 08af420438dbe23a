import { invalid, messageOf } from "../error.js";
import { type Game, LanistaError, type Whole } from "../index.js";
import { InkHost } from "../ink.js";
import type { Asking } from "../solver/solver.js";
import { linesOf } from "./block.js";
import type { Book } from "./book.js";
import type { Checkpoint } from "./checkpoints.js";
import { Foresight, Unsolved } from "./foresight.js";
import { Runtime } from "./runtime.js";
import { classesOf, Scene } from "./scene.js";
import { hasTag, parseTag } from "./tags.js";

/** A loop's thousands of lines would bury the message. */
const BLOCKS_BEFORE_A_FAULT = 50;

export interface Choice {
  text: string;
  classes: string[];
  /** It is shown, but cannot be chosen. */
  isLocked: boolean;
}

/** One reader's way through a story. */
export class Reading {
  /** Whether the story has asked to be started again. */
  wantsRestart = false;
  /** Why the story cannot go on. */
  fault: LanistaError | undefined;
  /** What the story has stopped for in the middle of a page, and how it goes on once that is solved. */
  #unsolved: { question: Unsolved; goOn(): void } | undefined;

  private constructor(
    private host: InkHost<Runtime>,
    readonly source: string,
    readonly scene: Scene,
  ) {}

  /**
   * With `foresight` it solves nothing on this thread, so `finishPage` must follow this and every turn of the page.
   * A reading that `isRepeatable` goes the same way whenever it has the same seed.
   */
  static begin(book: Book, seed?: Whole, foresight?: Foresight, isRepeatable = false): Reading {
    const story = new Runtime(book.ink);
    if (isRepeatable && seed !== undefined) story.makeRepeatable(seed);
    const host = InkHost.bind(story, { ...book, seed });
    host.foresight = foresight;
    const reading = new Reading(host, book.ink, new Scene(!book.markup));
    reading.#turnPage(true);
    return reading;
  }

  static resume(save: string | ArrayBuffer, headings: string[] = [], markup = false): Reading {
    try {
      const { host, source, page, scene } = InkHost.load(save, (source) => new Runtime(source));
      host.foresight = new Foresight();
      return new Reading(host, source, Scene.restore(!markup, scene, page, headings));
    } catch (error) {
      if (error instanceof LanistaError) throw error;
      throw new LanistaError({ kind: "record", message: `the saved story is damaged: ${messageOf(error)}` });
    }
  }

  get game(): Game | undefined {
    return this.fault ? undefined : this.host.game;
  }

  /** The lines since the last choice or game. */
  get page(): string[] {
    return linesOf(this.scene.page);
  }

  /** Those of them that are tagged `# heading`. */
  get headings(): string[] {
    return this.scene.page.filter(({ kind }) => kind === "heading").map(({ value }) => value);
  }

  get choices(): Choice[] {
    if (this.fault || this.game || this.#unsolved) return [];
    return this.host.story.choices.map(({ text, tags: written }) => {
      const tags = this.scene.isPlain ? [] : written.map(parseTag);
      return { text, classes: classesOf(tags), isLocked: hasTag(tags, "unclickable") };
    });
  }

  get isOver(): boolean {
    return !this.fault && !this.game && !this.#unsolved && this.choices.every(({ isLocked }) => isLocked);
  }

  choose(index: number): void {
    this.scene.mark(this.host.story.state.ToJson(), false);
    this.host.story.choose(index);
    this.proceed();
  }

  /** Turns the page: reads on to the next choice, game or end. */
  proceed(): void {
    if (this.host.game) this.scene.mark(this.host.story.state.ToJson(), true);
    this.#turnPage(false);
  }

  /** Whether the page is unfinished until the solver has answered. It cannot be saved meanwhile. */
  get isWaiting(): boolean {
    return this.#unsolved !== undefined;
  }

  /** Has a worker answer all that the rest of the page asks. If that is cancelled, it can be called again. */
  async finishPage(asking?: Asking): Promise<void> {
    while (this.#unsolved) {
      const { question, goOn } = this.#unsolved;
      await question.solve(asking);
      asking?.signal?.throwIfAborted();
      this.#attempt(goOn);
    }
  }

  #turnPage(isFirst: boolean): void {
    this.scene.turn();
    this.host.story.renewLimits();
    let isInMidLine = false;
    this.#attempt(() => {
      while (isInMidLine || this.host.story.canContinue) {
        isInMidLine = true;
        const { text, tags: written, game } = this.host.continue();
        isInMidLine = false;
        const tags = written.map(parseTag);
        this.wantsRestart = !this.scene.isPlain && hasTag(tags, "restart");
        if (this.wantsRestart) break;
        this.scene.add(text, tags);
        if (game) break;
      }
      if (this.wantsRestart && isFirst) {
        throw invalid("the story reaches `RESTART` before any choice, and so would never stop");
      }
    });
  }

  #attempt(goOn: () => void): void {
    this.#unsolved = undefined;
    try {
      goOn();
    } catch (error) {
      if (error instanceof Unsolved) {
        this.#unsolved = { question: error, goOn };
        return;
      }
      this.fault = error instanceof LanistaError ? error : invalid(`the story has a fault: ${messageOf(error)}`);
      this.scene.page.splice(BLOCKS_BEFORE_A_FAULT);
    }
  }

  /** To one of the scene's checkpoints. inkjs cannot go on after a fault, so the story is opened afresh. */
  goBack(checkpoint: Checkpoint): void {
    this.#attempt(() => {
      this.host = this.host.rewound(new Runtime(this.source), checkpoint.ink);
      this.scene.goBack(checkpoint);
      this.fault = undefined;
    });
  }

  /** Where the story stopped, as `Runtime` tells it. */
  get stoppedAt(): string[] {
    return this.wantsRestart ? this.host.story.linePaths : this.host.story.paths;
  }

  save(): string {
    return this.host.save(this.source, this.page, this.scene.stored());
  }

  close(): void {
    this.host.close();
  }
}
