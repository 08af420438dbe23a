import { invalid, messageOf } from "../error.js";
import { type Game, LanistaError, type Whole } from "../index.js";
import { InkHost } from "../ink.js";
import { linesOf } from "./block.js";
import type { Book } from "./book.js";
import type { Checkpoint } from "./checkpoints.js";
import type { Foresight } from "./foresight.js";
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

  private constructor(
    private host: InkHost<Runtime>,
    readonly source: string,
    readonly scene: Scene,
  ) {}

  /** Only a rehearsal has `foresight`. */
  static begin(book: Book, seed?: Whole, foresight?: Foresight): Reading {
    const story = new Runtime(book.ink);
    if (foresight && seed !== undefined) story.makeRepeatable(seed, foresight);
    const host = InkHost.bind(story, { ...book, seed });
    const reading = new Reading(host, book.ink, new Scene(!book.markup));
    reading.proceed();
    if (reading.wantsRestart)
      reading.fault = invalid("the story reaches `RESTART` before any choice, and so would never stop");
    return reading;
  }

  /** Throws unless the story can reach its first choice. */
  static rehearse(book: Book): void {
    const reading = Reading.begin(book);
    reading.close();
    if (reading.fault) throw reading.fault;
  }

  static resume(save: string | ArrayBuffer, headings: string[] = [], markup = false): Reading {
    try {
      const { host, source, page, scene } = InkHost.load(save, (source) => new Runtime(source));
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
    if (this.fault || this.game) return [];
    return this.host.story.choices.map(({ text, tags: written }) => {
      const tags = this.scene.isPlain ? [] : written.map(parseTag);
      return { text, classes: classesOf(tags), isLocked: hasTag(tags, "unclickable") };
    });
  }

  get isOver(): boolean {
    return !this.fault && !this.game && this.choices.every(({ isLocked }) => isLocked);
  }

  choose(index: number): void {
    this.scene.mark(this.host.story.state.ToJson(), false);
    this.host.story.choose(index);
    this.proceed();
  }

  /** Turns the page: reads on to the next choice, game or end. */
  proceed(): void {
    if (this.host.game) this.scene.mark(this.host.story.state.ToJson(), true);
    this.scene.turn();
    this.host.story.renewLimits();
    try {
      while (this.host.story.canContinue) {
        const { text, tags: written, game } = this.host.continue();
        const tags = written.map(parseTag);
        this.wantsRestart = !this.scene.isPlain && hasTag(tags, "restart");
        if (this.wantsRestart) break;
        this.scene.add(text, tags);
        if (game) break;
      }
    } catch (error) {
      this.fault = error instanceof LanistaError ? error : invalid(`the story has a fault: ${messageOf(error)}`);
      this.scene.page.splice(BLOCKS_BEFORE_A_FAULT);
    }
  }

  /** To one of the scene's checkpoints. inkjs cannot go on after a fault, so the story is opened afresh. */
  goBack(checkpoint: Checkpoint): void {
    this.host = this.host.rewound(new Runtime(this.source), checkpoint.ink);
    this.scene.goBack(checkpoint);
    this.fault = undefined;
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
