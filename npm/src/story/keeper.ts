// Keeps the reader's place in one story, asks before any place could be lost, and says how the keeping stands.
import { dateAndTime } from "../dates.js";
import { download } from "../dom.js";
import { MOST_FILE_BYTES } from "../engine.js";
import { messageOf } from "../error.js";
import { attempt } from "../storage/entry.js";
import type { Book } from "./book.js";
import { glimpseOf } from "./checkpoints.js";
import { isSameStory } from "./identity.js";
import { places, type Stored } from "./places.js";
import { Reading } from "./reading.js";
import type { Answer, Screen } from "./screen.js";
import type { Shelf } from "./shelf.js";

const UNSAVED =
  "This browser's storage is full or blocked, so your place may be lost when you leave. To keep it, press Save.";
const OTHER_EDITION = "You are reading the story as it was when this place was saved. Start again for the present one.";
const OTHER_STORY = "This is another story, so your place in it is not kept here. To keep it, press Save.";
const BESIDE = "This story has gone on in another tab, so both places are kept. The other is under Places.";
const SET_ASIDE = "The place that you had before is kept, under Places.";
const UNFINISHED = "This page is still being worked out. Save once it has turned.";

/** What a keeper needs of the element that plays the story. */
export interface Player {
  screen: Screen;
  /** It is aborted when another story is opened. */
  signal: AbortSignal;
  reading(): Reading | undefined;
  /** Closes the present reading, and shows this one. */
  replace(reading: Reading | undefined): void;
  begin(): Promise<void>;
  /** Shows the present reading again. */
  turnPage(): void;
  showTools(): void;
}

/** When a place was stored, and how its page begins. */
function glimpse({ time, place }: Stored): string {
  const when = dateAndTime(time);
  const words = ({ page, scene }: { page: string[]; scene?: string }) => glimpseOf(page, !!scene);
  const start = typeof place === "object" && attempt(() => words(JSON.parse(place.save)));
  return start ? `${start} (${when})` : when;
}

export class Keeper {
  /** Whether the reading is of another story's save, which has no place on this one's shelf. */
  #isGuest = false;
  /** What was done to keep two places, for as long as this reading lasts. */
  #aside = "";

  constructor(
    private readonly book: Book,
    private readonly shelf: Shelf,
    private readonly player: Player,
  ) {}

  get hasOtherPlaces(): boolean {
    return this.shelf.hasOthers();
  }

  /** Goes on where the reader left the story, or else begins it. */
  async takeUp(): Promise<void> {
    const own = this.shelf.own();
    const earlier = own ? undefined : this.shelf.earlier();
    if (own) this.#resume(own);
    else if (!earlier) await this.player.begin();
    else {
      this.player.screen.ask(
        "The story has changed since your place was saved.",
        ["Go on with the story as it was", () => this.#resume(earlier, true)],
        ["Start the new one", () => this.player.begin()],
      );
    }
  }

  /** Shows and keeps a reading that has just begun. */
  start(reading: Reading): void {
    // To leave another story is not to give up the place in this one.
    this.#replace(reading, { aside: this.#isGuest && this.shelf.setAside() });
    this.keep(false);
  }

  /** A story that has met a fault keeps its place from before that. */
  keep(moved: boolean): void {
    const reading = this.player.reading();
    if (!reading || reading.fault || reading.isWaiting || this.#isGuest) return;
    try {
      this.shelf.keep({ save: reading.save(), headings: reading.headings, moved, over: reading.isOver });
      this.#showNotice();
    } catch (error) {
      this.#showNotice(`Your place cannot be saved: ${messageOf(error)}.`);
    }
  }

  /** Gives the reader a save file. */
  save(reading: Reading): void {
    if (reading.isWaiting) this.#showNotice(UNFINISHED);
    else download(`${this.player.screen.title} save.json`, reading.save(), "application/json");
  }

  async load(file: File): Promise<void> {
    try {
      // One byte over the limit is enough for a refusal.
      const save = await file.slice(0, MOST_FILE_BYTES + 1).arrayBuffer();
      if (this.player.signal.aborted) return;
      const trial = Reading.resume(save);
      trial.close();
      const loaded = () => Reading.resume(save, [], this.book.markup);
      if (isSameStory(trial.source, this.book.ink)) {
        this.#leaveFor(() => {
          this.#replace(loaded(), { aside: this.shelf.setAside() });
          this.keep(true);
        });
      } else {
        const read = () => this.#replace(loaded(), { isGuest: true });
        this.player.screen.ask(
          `${file.name} is a save of another story.`,
          ["Stay in this story", () => this.#comeBack()],
          ["Read the other story", () => this.#leaveFor(read)],
        );
      }
    } catch (error) {
      // It is said afresh, so that a screen reader tells of a second try too.
      this.player.screen.notice.textContent = `${file.name} cannot be loaded: ${messageOf(error)}.`;
    }
  }

  showPlaces(): void {
    const [{ screen }, others] = [this.player, this.shelf.others()];
    const stay: Answer = ["Stay where I am", () => this.#comeBack()];
    const goTo = (stored: Stored) => () =>
      this.#leaveFor(() => {
        this.shelf.take(stored);
        this.#resume(stored);
      });
    const forget = async () => {
      this.#aside = (await this.shelf.forget(others)) ? "" : BESIDE;
      if (this.player.signal.aborted) return;
      this.#comeBack();
      this.#showNotice();
    };
    screen.ask(
      "You have more than one place in this story.",
      stay,
      ...others.map((stored): Answer => [`Go to ${glimpse(stored)}`, goTo(stored)]),
      ["Forget the others", () => screen.ask("Forget the other places for good?", stay, ["Forget them", forget])],
    );
  }

  /** Call when any place has changed. Only the warning of a refusal comes or goes: other notices last until a move. */
  changed(): void {
    if (this.#isRefused !== (this.player.screen.notice.textContent === UNSAVED)) this.#showNotice();
  }

  /** Call when a place has been stored under this new id, because another tab has moved on from its old one. */
  forked(id: string): void {
    if (!this.shelf.isAt(id)) return;
    this.#aside = BESIDE;
    this.player.showTools();
    this.#showNotice();
  }

  /** Merely to look at a place stores nothing. One that cannot be read is left as it is until the reader chooses. */
  #resume({ place, value }: Stored, needsKeeping = false): void {
    try {
      if (typeof place === "string") throw new Error(place);
      this.#replace(Reading.resume(place.save, place.headings, this.book.markup));
      if (needsKeeping) this.keep(place.moved);
    } catch (error) {
      this.#replace(undefined);
      this.player.screen.ask(
        `Your saved place cannot be opened: ${messageOf(error)}.`,
        ["Download it as it is", () => download("unreadable-save.json", value, "application/json")],
        ["Start again", () => this.player.begin()],
      );
    }
  }

  /** A place that is stored stays so. For one that is not, the reader is asked first. */
  #leaveFor(other: () => void): void {
    if (!this.#isUnsaved) other();
    else {
      const question = "Your present place is not stored, and will be lost unless you press Save first.";
      this.player.screen.ask(question, ["Stay where I am", () => this.#comeBack()], ["Leave it", other]);
    }
  }

  /** Returns from a question to whatever it interrupted. */
  #comeBack(): void {
    if (this.player.reading()) this.player.turnPage();
    else void this.takeUp();
  }

  #replace(reading: Reading | undefined, { isGuest = false, aside = false } = {}): void {
    [this.#isGuest, this.#aside] = [isGuest, aside ? SET_ASIDE : ""];
    this.player.replace(reading);
    this.#showNotice();
  }

  /** Whether the browser has refused the place that is being read. */
  get #isRefused(): boolean {
    const keeping = this.player.reading() && !this.#isGuest && this.shelf.keeping;
    return keeping === "full" || keeping === "blocked";
  }

  get #isUnsaved(): boolean {
    return this.#isRefused && places.atRisk().some(({ id }) => this.shelf.isAt(id));
  }

  #showNotice(trouble = this.#isRefused ? UNSAVED : ""): void {
    const reading = this.player.reading();
    const isOtherEdition = reading && reading.source.trim() !== this.book.ink;
    const edition = this.#isGuest ? OTHER_STORY : isOtherEdition ? OTHER_EDITION : "";
    this.player.screen.showNotice(trouble || `${this.#aside} ${edition}`.trim());
  }
}
