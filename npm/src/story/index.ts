// The element leads a `Reading` from page to page. A `Screen` shows it, and a `Keeper` stores the reader's place.
import { locate } from "../compile/source-map.js";
import { button, define, ElementBase, fill } from "../dom.js";
import { invalid, messageOf, worded } from "../error.js";
import type { Hinter, MoveDetail } from "../fight/index.js";
import { init, type Whole } from "../index.js";
import { linesOf } from "./block.js";
import { type Book, readBook } from "./book.js";
import { glimpseOf } from "./checkpoints.js";
import type { StoryFiles } from "./files.js";
import { Foresight } from "./foresight.js";
import { Keeper, type Player } from "./keeper.js";
import { places } from "./places.js";
import { type Choice, Reading } from "./reading.js";
import { type Rehearsal, type Rehearsing, retrace, type Step } from "./rehearsal.js";
import { Screen } from "./screen.js";
import { Shelf } from "./shelf.js";
import { Staging } from "./staging.js";
import { style } from "./style.js";
import { tools } from "./tools.js";

export type { AssetFiles, StoryFiles } from "./files.js";

export interface StoryOptions extends StoryFiles {
  /** The name under which the browser keeps the reader's place. Left out, it is the `# ifid:` tag, or the title. */
  key?: string;
  /** Fixes every roll and every game. */
  seed?: Whole;
}

const WORKING = "Working out what happens…";

/** `<lanista-story>`: plays a compiled ink story with its games, and keeps the reader's place after every move. */
export class StoryElement extends ElementBase {
  /** Where a fight's hints come from, if not from the package's own worker. */
  declare hinter: Hinter | undefined;

  readonly #screen = new Screen(this);
  #opened: { book: Book; seed: Whole | undefined } | undefined;
  #reading: Reading | undefined;
  /** An open story has one of these two: a reader's place is kept, and an editor's steps are noted. */
  #keeper: Keeper | undefined;
  #rehearsal: Rehearsal | undefined;
  /** Aborted by the next call of `open`, so that one that was overtaken does nothing. */
  #opening: AbortController | undefined;
  #watching: AbortController | undefined;
  /** Counts the sets of choices, so that a button of an earlier page does nothing. */
  #offers = 0;

  constructor() {
    super();
    this.furnish(style, this.#screen.staging.backdrop);
    this.#screen.stage.addEventListener("lanista-move", (event) => {
      event.stopPropagation();
      this.#note({ command: (event as CustomEvent<MoveDetail>).detail.command });
      this.#offer();
      this.#keeper?.keep(true);
    });
  }

  /** Opens a story where the reader left it. If a file is at fault, it shows why and rejects. */
  async open(options: StoryOptions): Promise<void> {
    const screen = this.#screen;
    this.#opening?.abort();
    this.#opening = new AbortController();
    const { signal } = this.#opening;
    this.#keeper = undefined;
    this.#replace(undefined);
    screen.showNotice("");
    screen.hideHeader();
    try {
      await init();
      const book = readBook(options);
      const dressing = await Staging.load(book, options.assets);
      await Shelf.open(screen.ownsWindow);
      if (signal.aborted) return;
      screen.staging.dress(book, dressing);
      screen.showHeader(book.title);
      const { rehearsal, seed, key }: StoryOptions & Rehearsing = options;
      [this.#opened, this.#rehearsal] = [{ book, seed }, rehearsal];
      if (rehearsal) await this.#rehearse(book, seed, rehearsal);
      else {
        this.#keeper = new Keeper(book, new Shelf(book, key), this.#asPlayer(signal));
        await this.#keeper.takeUp();
      }
    } catch (error) {
      this.#fail(error);
      throw error;
    }
  }

  connectedCallback(): void {
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    this.ownerDocument.addEventListener("keydown", this.#screen.onPageKey, { signal });
    this.#screen.staging.resumeSound(this.#reading?.scene);
    places.watch({ changed: () => this.#keeper?.changed(), forked: (_, to) => this.#keeper?.forked(to) }, signal);
  }

  disconnectedCallback(): void {
    this.#screen.staging.resumeSound(undefined);
    this.#watching?.abort();
  }

  #asPlayer(signal: AbortSignal): Player {
    return {
      screen: this.#screen,
      signal,
      reading: () => this.#reading,
      replace: (reading) => this.#replace(reading),
      begin: () => this.#begin(),
      turnPage: () => this.#turnPage(),
      showTools: () => this.#showTools(),
    };
  }

  async #rehearse(book: Book, seed: Whole | undefined, rehearsal: Rehearsal): Promise<void> {
    const retraced = await this.#screen.thinking.until(WORKING, (asking) => retrace(book, seed, rehearsal, asking));
    if (!retraced) return;
    this.#rehearsal = { ...rehearsal, steps: retraced.taken };
    this.#replace(retraced.reading);
  }

  /** Adds a step to a rehearsal or, with none, forgets them all. */
  #note(step?: Step): void {
    if (!this.#rehearsal) return;
    const steps = step ? [...this.#rehearsal.steps, step] : [];
    this.#rehearsal = { ...this.#rehearsal, steps };
    this.#rehearsal.moved(steps);
  }

  async #begin(): Promise<void> {
    if (!this.#opened) return;
    const { book, seed } = this.#opened;
    const rehearsed = this.#rehearsal?.foresight;
    const reading = Reading.begin(book, seed, rehearsed ?? new Foresight(), rehearsed !== undefined);
    if (reading.isWaiting && !(await this.#finishPage(reading))) return reading.close();
    this.#note();
    if (this.#keeper) this.#keeper.start(reading);
    else this.#replace(reading);
  }

  /** The last page stays until the next is whole. Gives `false` if the reader has gone elsewhere meanwhile. */
  async #finishPage(reading: Reading): Promise<boolean> {
    const isDone = await this.#screen.thinking.until(WORKING, async (asking) => {
      await reading.finishPage(asking).catch((error: unknown) => {
        if (asking.signal.aborted) throw error;
        reading.fault = invalid(messageOf(error));
      });
      return true;
    });
    return isDone === true;
  }

  #replace(reading: Reading | undefined): void {
    this.#screen.thinking.drop();
    this.#reading?.close();
    this.#reading = reading;
    this.#turnPage();
  }

  #turnPage(): void {
    const reading = this.#reading;
    this.#screen.turnPage(reading, { hinter: this.hinter, isPreview: this.#rehearsal !== undefined }, () => {
      this.#showTools();
      this.#offer();
      if (reading?.fault) this.#fail(reading.fault, reading.stoppedAt);
    });
  }

  #offer(): void {
    const [reading, screen, offer] = [this.#reading, this.#screen, ++this.#offers];
    const then = (step: Step, act: () => void) => async () => {
      if (screen.thinking.isBusy || offer !== this.#offers) return;
      act();
      if (reading?.isWaiting && !(await this.#finishPage(reading))) return;
      this.#note(step);
      if (reading?.wantsRestart) return this.#begin();
      this.#turnPage();
      this.#keeper?.keep(true);
      if (reading) screen.staging.followLink(reading.scene, screen.ownsWindow);
    };
    const choice = (offered: Choice, index: number, { length }: Choice[]) =>
      screen.staging.printer.choice(
        offered,
        then({ text: offered.text, index, among: length }, () => reading?.choose(index)),
      );
    const goOn = reading?.game?.view.phase === "over" ? then("continue", () => reading.proceed()) : undefined;
    const choices = reading?.fault ? this.#waysBack(reading) : reading?.choices.map(choice);
    screen.offer(choices, goOn, reading?.isOver === true);
  }

  /** For a reader whom a fault has stopped. An editor has its own way to take back a step. */
  #waysBack(reading: Reading): HTMLElement[] {
    const { checkpoints, isPlain } = reading.scene;
    return (this.#rehearsal ? [] : checkpoints.toReversed()).map((checkpoint) => {
      const words = glimpseOf(linesOf(checkpoint.page).slice(-1), !isPlain);
      const goBack = async () => {
        reading.goBack(checkpoint);
        if (reading.isWaiting && !(await this.#finishPage(reading))) return;
        this.#turnPage();
        this.#keeper?.keep(true);
      };
      const what = checkpoint.isGame ? "the start of the game" : "the choice";
      return button({ class: "choice" }, goBack, `Go back to ${what}${words && ` after ${words}`}`);
    });
  }

  #showTools(): void {
    const [reading, mute] = [this.#reading, this.#screen.staging.muteButton];
    const buttons = tools({
      save: reading && !reading.fault ? () => this.#keeper?.save(reading) : undefined,
      load: (file) => this.#keeper?.load(file),
      showPlaces: this.#keeper?.hasOtherPlaces ? () => this.#keeper?.showPlaces() : undefined,
      startAgain: () => this.#begin(),
      mute,
    });
    fill(this.#screen.tools, this.#rehearsal ? mute : buttons);
  }

  #fail(error: unknown, paths: string[] = []): void {
    const spot = this.#rehearsal?.sourceMap && locate(this.#rehearsal.sourceMap, paths);
    const where = spot ? ` from line ${spot.line} of ${spot.file}` : "";
    this.#screen.fault.textContent = `The story cannot go on${where}: ${worded(messageOf(error))}`;
    this.dispatchEvent(new CustomEvent("lanista-error", { detail: { error }, bubbles: true, composed: true }));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "lanista-story": StoryElement;
  }
}

define("lanista-story", StoryElement);
