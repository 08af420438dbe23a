import { locate } from "../compile/source-map.js";
import { button, commandKey, define, ElementBase, fill, h } from "../dom.js";
import { MOST_FILE_BYTES } from "../engine.js";
import { invalid, messageOf, worded } from "../error.js";
import "../fight/index.js";
import type { Hinter, MoveDetail } from "../fight/index.js";
import { type Game, init, type Whole } from "../index.js";
import "../numbers/index.js";
import { Thinking } from "../solver/thinking.js";
import { attempt } from "../storage/entry.js";
import { linesOf } from "./block.js";
import { type Book, readBook } from "./book.js";
import { glimpseOf } from "./checkpoints.js";
import type { StoryFiles } from "./files.js";
import { Foresight } from "./foresight.js";
import { isSameStory } from "./identity.js";
import { places, type Stored } from "./places.js";
import { directionOf } from "./printer.js";
import { type Choice, Reading } from "./reading.js";
import { type Rehearsal, type Rehearsing, retrace, type Step } from "./rehearsal.js";
import { revealFight, unbox } from "./scrolling.js";
import { Shelf } from "./shelf.js";
import { Staging } from "./staging.js";
import { style } from "./style.js";
import { download, tools } from "./tools.js";

export type { AssetFiles, StoryFiles } from "./files.js";

export interface StoryOptions extends StoryFiles {
  /** The name under which the browser keeps the reader's place. Left out, it is the `# ifid:` tag, or the title. */
  key?: string;
  /** Fixes every roll and every game. */
  seed?: Whole;
}

const UNSAVED =
  "This browser's storage is full or blocked, so your place may be lost when you leave. To keep it, press Save.";
const OTHER_EDITION = "You are reading the story as it was when this place was saved. Start again for the present one.";
const OTHER_STORY = "This is another story, so your place in it is not kept here. To keep it, press Save.";
const BESIDE = "This story has gone on in another tab, so both places are kept. The other is under Places.";
const SET_ASIDE = "The place that you had before is kept, under Places.";
const FRAMED =
  "In a frame such as this, Safari and some other browsers forget your place when they quit. To keep it, press Save.";
const WORKING = "Working out what happens…";
const UNFINISHED = "This page is still being worked out. Save once it has turned.";

type Answer = [text: string, act: () => void];

/** When a place was stored, and how its page begins. */
function glimpse({ time, place }: Stored): string {
  const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const words = ({ page, scene }: { page: string[]; scene?: string }) => glimpseOf(page, !!scene);
  const start = typeof place === "object" && attempt(() => words(JSON.parse(place.save)));
  return start ? `${start} (${when})` : when;
}

/** `<lanista-story>`: plays a compiled ink story with its games, and keeps the reader's place after every move. */
export class StoryElement extends ElementBase {
  /** Where a fight's hints come from, if not from the package's own worker. */
  declare hinter: Hinter | undefined;

  #opened: { book: Book; shelf: Shelf; seed: Whole | undefined } | undefined;
  #reading: Reading | undefined;
  #rehearsal: Rehearsal | undefined;
  /** Whether the reading is of another story's save, which has no place on this one's shelf. */
  #isGuest = false;
  /** What was done to keep two places, for as long as this reading lasts. */
  #aside = "";
  #watching: AbortController | undefined;
  /** Counts the calls of `open`, so that one that was overtaken does nothing. */
  #openings = 0;
  /** Counts the sets of choices, so that a button of an earlier page does nothing. */
  #offers = 0;
  readonly #staging = new Staging(this);
  readonly #title = h("h2");
  readonly #tools = h("div", { class: "tools" });
  readonly #notice = h("p", { class: "notice", role: "status" });
  readonly #page = this.#staging.page;
  readonly #stage = h("div", { class: "stage" });
  readonly #fault = h("p", { class: "fault", role: "alert" });
  readonly #choices = h("div", { class: "choices", part: "choices" });
  readonly #thinking = new Thinking(this.#page);
  readonly #caution = h("p", { class: "caution" });
  readonly #header = h("header", { hidden: true }, h("div", {}, this.#title, this.#staging.byline), this.#tools);
  readonly #frame = h("div", { class: "story", tabindex: -1 });

  constructor() {
    super();
    const { backdrop, earlier } = this.#staging;
    const present = [this.#page, this.#stage, this.#fault, this.#choices, this.#thinking.element];
    fill(this.#frame, this.#header, earlier, this.#notice, ...present, this.#caution);
    fill(backdrop, this.#frame);
    this.furnish(style, backdrop);
    this.addEventListener("keydown", this.#onKey);
    this.addEventListener("focusin", () => this.#lendKeys(true));
    this.addEventListener("focusout", () => this.#lendKeys(false));
    this.#stage.addEventListener("lanista-move", (event) => {
      event.stopPropagation();
      this.#note({ command: (event as CustomEvent<MoveDetail>).detail.command });
      this.#offer();
      this.#keep(true);
    });
  }

  /** Opens a story where the reader left it. If a file is at fault, it shows why and rejects. */
  async open(options: StoryOptions): Promise<void> {
    this.#replace(undefined);
    this.#header.hidden = true;
    const opening = ++this.#openings;
    try {
      await init();
      const book = readBook(options);
      const dressing = await Staging.load(book, options.assets);
      await Shelf.open(this.hasAttribute("whole-page"));
      if (opening !== this.#openings) return;
      this.#staging.dress(book, dressing);
      const shelf = new Shelf(book, options.key);
      this.#opened = { book, shelf, seed: options.seed };
      this.#title.textContent = book.title ?? "A story";
      this.#header.dir = directionOf(this.#title.textContent) ?? "";
      this.#header.hidden = false;
      this.#caution.textContent = window.top === window ? "" : FRAMED;
      const { rehearsal, seed }: StoryOptions & Rehearsing = options;
      this.#rehearsal = rehearsal;
      await (rehearsal ? this.#rehearse(book, seed, rehearsal) : this.#takeUp(shelf));
    } catch (error) {
      this.#fail(error);
      throw error;
    }
  }

  connectedCallback(): void {
    this.ownerDocument.addEventListener("keydown", this.#onPageKey);
    this.#staging.resumeSound(this.#reading?.scene);
    this.#watching = new AbortController();
    places.watch({ changed: () => this.#showKeeping(), forked: (_, to) => this.#forked(to) }, this.#watching.signal);
  }

  disconnectedCallback(): void {
    this.ownerDocument.removeEventListener("keydown", this.#onPageKey);
    this.#staging.resumeSound(undefined);
    this.#watching?.abort();
  }

  async #takeUp(shelf: Shelf): Promise<void> {
    const own = shelf.own();
    const earlier = own ? undefined : shelf.earlier();
    if (own) this.#resume(own);
    else if (!earlier) await this.#begin();
    else {
      this.#ask(
        "The story has changed since your place was saved.",
        ["Go on with the story as it was", () => this.#resume(earlier, true)],
        ["Start the new one", () => this.#begin()],
      );
    }
  }

  async #rehearse(book: Book, seed: Whole | undefined, rehearsal: Rehearsal): Promise<void> {
    const retraced = await this.#thinking.until(WORKING, (asking) => retrace(book, seed, rehearsal, asking));
    if (!retraced) return;
    this.#rehearsal = { ...rehearsal, steps: retraced.taken };
    this.#replace(retraced.reading);
  }

  /** The last page stays until the next is whole. Gives `false` if the reader has gone elsewhere meanwhile. */
  async #finishPage(reading: Reading): Promise<boolean> {
    const isDone = await this.#thinking.until(WORKING, async (asking) => {
      await reading.finishPage(asking).catch((error: unknown) => {
        if (asking.signal.aborted) throw error;
        reading.fault = invalid(messageOf(error));
      });
      return true;
    });
    return isDone === true;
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
    const { book, seed, shelf } = this.#opened;
    const rehearsed = this.#rehearsal?.foresight;
    const reading = Reading.begin(book, seed, rehearsed ?? new Foresight(), rehearsed !== undefined);
    if (reading.isWaiting && !(await this.#finishPage(reading))) return reading.close();
    this.#note();
    // To leave another story is not to give up the place in this one.
    const aside = this.#isGuest && shelf.setAside();
    this.#replace(reading, { aside });
    this.#keep(false);
  }

  /** Merely to look at a place stores nothing. One that cannot be read is left as it is until the reader chooses. */
  #resume({ place, value }: Stored, needsKeeping = false): void {
    try {
      if (typeof place === "string") throw new Error(place);
      this.#replace(Reading.resume(place.save, place.headings, this.#opened?.book.markup));
      if (needsKeeping) this.#keep(place.moved);
    } catch (error) {
      this.#replace(undefined);
      this.#ask(
        `Your saved place cannot be opened: ${messageOf(error)}.`,
        ["Download it as it is", () => download("unreadable-save.json", value)],
        ["Start again", () => this.#begin()],
      );
    }
  }

  async #load(file: File): Promise<void> {
    try {
      // One byte over the limit is enough for a refusal.
      const save = await file.slice(0, MOST_FILE_BYTES + 1).arrayBuffer();
      const trial = Reading.resume(save);
      trial.close();
      const opened = this.#opened;
      const loaded = () => Reading.resume(save, [], opened?.book.markup);
      if (opened && isSameStory(trial.source, opened.book.ink)) {
        this.#leaveFor(() => {
          this.#replace(loaded(), { aside: opened.shelf.setAside() });
          this.#keep(true);
        });
      } else {
        const read = () => this.#replace(loaded(), { isGuest: true });
        this.#ask(
          `${file.name} is a save of another story.`,
          ["Stay in this story", () => this.#comeBack()],
          ["Read the other story", () => this.#leaveFor(read)],
        );
      }
    } catch (error) {
      this.#notice.textContent = `${file.name} cannot be loaded: ${messageOf(error)}.`;
    }
  }

  #showPlaces(shelf: Shelf): void {
    const others = shelf.others();
    const stay: Answer = ["Stay where I am", () => this.#comeBack()];
    const goTo = (stored: Stored) => () =>
      this.#leaveFor(() => {
        shelf.take(stored);
        this.#resume(stored);
      });
    const forget = async () => {
      this.#aside = (await shelf.forget(others)) ? "" : BESIDE;
      this.#comeBack();
      this.#showNotice();
    };
    this.#ask(
      "You have more than one place in this story.",
      stay,
      ...others.map((stored): Answer => [`Go to ${glimpse(stored)}`, goTo(stored)]),
      ["Forget the others", () => this.#ask("Forget the other places for good?", stay, ["Forget them", forget])],
    );
  }

  /** A place that is stored stays so. For one that is not, the reader is asked first. */
  #leaveFor(other: () => void): void {
    if (!this.#isUnsaved) other();
    else {
      const question = "Your present place is not stored, and will be lost unless you press Save first.";
      this.#ask(question, ["Stay where I am", () => this.#comeBack()], ["Leave it", other]);
    }
  }

  #ask(question: string, ...answers: Answer[]): void {
    const focused = this.matches(":focus-within");
    this.#staging.ask(question);
    unbox(this.#page);
    fill(this.#stage);
    fill(this.#choices, ...answers.map(([text, act]) => button({ class: "choice" }, act, text)));
    if (focused) this.#page.focus({ preventScroll: true });
  }

  /** Returns from a question to whatever it interrupted. */
  #comeBack(): void {
    if (this.#reading) this.#turnPage();
    else if (this.#opened) void this.#takeUp(this.#opened.shelf);
  }

  #replace(reading: Reading | undefined, { isGuest = false, aside = false } = {}): void {
    this.#thinking.drop();
    this.#reading?.close();
    [this.#reading, this.#isGuest, this.#aside] = [reading, isGuest, aside ? SET_ASIDE : ""];
    this.#turnPage();
    this.#showNotice();
  }

  #turnPage(): void {
    const reading = this.#reading;
    const focused = this.matches(":focus-within");
    this.#staging.show(reading?.scene);
    unbox(this.#page);
    fill(this.#stage, reading?.game && this.#board(reading.game));
    this.#fault.textContent = "";
    this.#showTools();
    this.#offer();
    if (reading?.fault) this.#fail(reading.fault, reading.stoppedAt);
    if (focused) this.#page.focus({ preventScroll: true });
    // Safari gives no focus to a button that is tapped.
    if (focused || this.hasAttribute("whole-page")) {
      if (reading?.scene.earlier.length) this.#page.scrollIntoView();
      else if (this.#frame.getBoundingClientRect().top < 0) this.#frame.scrollIntoView();
    }
    const fight = this.#stage.querySelector("lanista-fight");
    // An author who is typing must not be scrolled away.
    if (fight && (focused || !this.#rehearsal)) revealFight(fight, this.#page);
    this.#lendKeys(focused);
  }

  #board(game: Game): HTMLElement {
    if (game.is("numbers")) return Object.assign(h("lanista-numbers"), { game });
    return Object.assign(h("lanista-fight"), { pictures: this.#staging.portraits, game, hinter: this.hinter });
  }

  #offer(): void {
    const reading = this.#reading;
    const offer = ++this.#offers;
    const then = (step: Step, act: () => void) => async () => {
      if (this.#thinking.isBusy || offer !== this.#offers) return;
      act();
      if (reading?.isWaiting && !(await this.#finishPage(reading))) return;
      this.#note(step);
      if (reading?.wantsRestart) return this.#begin();
      this.#turnPage();
      this.#keep(true);
      if (reading) this.#staging.followLink(reading.scene, this.hasAttribute("whole-page"));
    };
    const choice = (offered: Choice, index: number, { length }: Choice[]) =>
      this.#staging.printer.choice(
        offered,
        then({ text: offered.text, index, among: length }, () => reading?.choose(index)),
      );
    const ended = reading?.isOver;
    const onward =
      reading?.game?.view.phase === "over" &&
      button(
        { class: "primary" },
        then("continue", () => reading.proceed()),
        "Continue",
      );
    const offered = reading?.fault ? this.#waysBack(reading) : (reading?.choices.map(choice) ?? []);
    fill(this.#choices, ...offered, onward, ended && h("p", { class: "end" }, "THE END"));
    // Out of sight below a tall board, it would seem that the story had stopped.
    if (!onward || !this.matches(":focus-within")) return;
    onward.focus();
    // A fight takes the focus back as the click on its last move bubbles out.
    this.#stage.addEventListener("click", () => onward.focus(), { once: true });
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
        this.#keep(true);
      };
      const what = checkpoint.isGame ? "the start of the game" : "the choice";
      return button({ class: "choice" }, goBack, `Go back to ${what}${words && ` after ${words}`}`);
    });
  }

  #showTools(): void {
    const [reading, shelf] = [this.#reading, this.#opened?.shelf];
    const name = `${this.#title.textContent} save.json`;
    const save = (open: Reading) => (open.isWaiting ? this.#showNotice(UNFINISHED) : download(name, open.save()));
    const buttons = tools({
      save: reading && !reading.fault ? () => save(reading) : undefined,
      load: (file) => this.#load(file),
      showPlaces: shelf?.hasOthers() ? () => this.#showPlaces(shelf) : undefined,
      startAgain: () => this.#begin(),
      mute: this.#staging.muteButton,
    });
    fill(this.#tools, this.#rehearsal ? this.#staging.muteButton : buttons);
  }

  /** A story that has met a fault keeps its place from before that. */
  #keep(moved: boolean): void {
    const [reading, shelf] = [this.#reading, this.#opened?.shelf];
    if (!reading || !shelf || reading.fault || reading.isWaiting || this.#isGuest || this.#rehearsal) return;
    try {
      shelf.keep({ save: reading.save(), headings: reading.headings, moved, over: reading.isOver });
      this.#showNotice();
    } catch (error) {
      this.#showNotice(`Your place cannot be saved: ${messageOf(error)}.`);
    }
  }

  /** Whether the browser has refused the place that is being read. */
  get #isRefused(): boolean {
    const keeping = this.#reading && !this.#isGuest && !this.#rehearsal && this.#opened?.shelf.keeping;
    return keeping === "full" || keeping === "blocked";
  }

  get #isUnsaved(): boolean {
    return this.#isRefused && places.atRisk().some(({ id }) => this.#opened?.shelf.isAt(id));
  }

  /** Any other notice stays until the reader moves. */
  #showKeeping(): void {
    if (this.#isRefused !== (this.#notice.textContent === UNSAVED)) this.#showNotice();
  }

  #forked(id: string): void {
    if (!this.#opened?.shelf.isAt(id)) return;
    this.#aside = BESIDE;
    this.#showTools();
    this.#showNotice();
  }

  #showNotice(trouble = this.#isRefused ? UNSAVED : ""): void {
    const isOtherEdition = this.#reading && this.#reading.source.trim() !== this.#opened?.book.ink;
    const edition = this.#isGuest ? OTHER_STORY : isOtherEdition ? OTHER_EDITION : "";
    const notice = trouble || `${this.#aside} ${edition}`.trim();
    if (this.#notice.textContent !== notice) this.#notice.textContent = notice;
  }

  #fail(error: unknown, paths: string[] = []): void {
    const spot = this.#rehearsal?.sourceMap && locate(this.#rehearsal.sourceMap, paths);
    const where = spot ? ` from line ${spot.line} of ${spot.file}` : "";
    this.#fault.textContent = `The story cannot go on${where}: ${worded(messageOf(error))}`;
    this.dispatchEvent(new CustomEvent("lanista-error", { detail: { error }, bubbles: true, composed: true }));
  }

  /** While the reader is in the story's text, its game takes the keys. */
  #lendKeys(focused: boolean): void {
    this.#stage.firstElementChild?.toggleAttribute("page-keys", focused || this.#hasPageKeys());
  }

  #hasPageKeys(): boolean {
    return this.hasAttribute("page-keys") || this.hasAttribute("whole-page");
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    const choice =
      this.#choices.querySelectorAll<HTMLElement>(":scope > .choice:enabled")[Number(commandKey(event)) - 1];
    if (!choice) return;
    event.preventDefault();
    choice.click();
  };

  readonly #onPageKey = (event: KeyboardEvent): void => {
    if (this.#hasPageKeys() && this.getClientRects().length > 0) this.#onKey(event);
  };
}

declare global {
  interface HTMLElementTagNameMap {
    "lanista-story": StoryElement;
  }
}

define("lanista-story", StoryElement);
