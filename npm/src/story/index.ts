import { button, commandKey, define, ElementBase, fill, h } from "../dom.js";
import { MOST_FILE_BYTES } from "../engine.js";
import { messageOf } from "../error.js";
import "../fight/index.js";
import type { Hinter } from "../fight/index.js";
import { type Game, init, type Whole } from "../index.js";
import "../numbers/index.js";
import { type Book, readBook } from "./book.js";
import type { StoryFiles } from "./files.js";
import { Reading } from "./reading.js";
import { placeIn, Shelf } from "./shelf.js";
import { style } from "./style.js";

export type { StoryFiles } from "./files.js";

export interface StoryOptions extends StoryFiles {
  /** The name under which the browser keeps the reader's place. Left out, it is the title. */
  key?: string;
  /** Fixes every roll and every game. */
  seed?: Whole;
}

const UNSAVED =
  "This browser's storage is full or blocked, so your place will be lost when you leave. To keep it, press Save.";
const OTHER_EDITION = "You are reading the story as it was when this place was saved. Start again for the present one.";

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `<lanista-story>`: plays a compiled ink story with its games, and keeps the reader's place after every move. */
export class StoryElement extends ElementBase {
  /** Where a fight's hints come from, if not from this thread. */
  declare hinter: Hinter | undefined;

  #opened: { book: Book; shelf: Shelf; seed: Whole | undefined } | undefined;
  #reading: Reading | undefined;
  readonly #title = h("h2");
  readonly #tools = h("div", { class: "tools" });
  readonly #notice = h("p", { class: "notice", role: "status" });
  readonly #page = h("div", { class: "page", part: "page", tabindex: -1 });
  readonly #stage = h("div");
  readonly #fault = h("p", { class: "fault", role: "alert" });
  readonly #choices = h("div", { class: "choices", part: "choices" });
  readonly #header = h("header", { hidden: true }, this.#title, this.#tools);
  readonly #frame = h("div", { class: "story", tabindex: -1 });

  constructor() {
    super();
    fill(this.#frame, this.#header, this.#notice, this.#page, this.#stage, this.#fault, this.#choices);
    this.furnish(style, this.#frame);
    this.addEventListener("keydown", this.#onKey);
    this.addEventListener("focusin", () => this.#lendKeys(true));
    this.addEventListener("focusout", () => this.#lendKeys(false));
    this.#stage.addEventListener("lanista-move", (event) => {
      event.stopPropagation();
      this.#offer();
      this.#keep();
    });
  }

  /** Opens a story where the reader left it. If a file is at fault, it shows why and rejects. */
  async open(options: StoryOptions): Promise<void> {
    this.#replace(undefined);
    this.#header.hidden = true;
    try {
      await init();
      const book = readBook(options);
      const shelf = new Shelf(book, options.key ?? book.title, this.hasAttribute("whole-page"));
      this.#opened = { book, shelf, seed: options.seed };
      this.#title.textContent = book.title ?? "A story";
      this.#header.hidden = false;
      this.#takeUp(shelf);
    } catch (error) {
      this.#fail(error);
      throw error;
    }
  }

  connectedCallback(): void {
    this.ownerDocument.addEventListener("keydown", this.#onPageKey);
  }

  disconnectedCallback(): void {
    this.ownerDocument.removeEventListener("keydown", this.#onPageKey);
  }

  #takeUp(shelf: Shelf): void {
    const [own, earlier] = [shelf.own(), shelf.own() ? undefined : shelf.earlier()];
    if (own) this.#resume(own);
    else if (!earlier) this.#begin();
    else {
      this.#ask(
        "The story has changed since your place was saved.",
        ["Go on with the story as it was", () => this.#resume(earlier)],
        ["Start the new one", () => this.#begin()],
      );
    }
  }

  #begin(): void {
    if (this.#opened) this.#replace(Reading.begin(this.#opened.book, this.#opened.seed));
  }

  /** A place that cannot be read is left as it is until the reader chooses. */
  #resume(stored: string): void {
    try {
      const { save, headings } = placeIn(stored);
      this.#replace(Reading.resume(save, headings));
    } catch (error) {
      this.#ask(
        `Your saved place cannot be opened: ${messageOf(error)}.`,
        ["Download it as it is", () => download("unreadable-save.json", stored)],
        ["Start again", () => this.#begin()],
      );
    }
  }

  async #load(file: File | undefined): Promise<void> {
    if (!file) return;
    try {
      // One byte over the limit is enough for a refusal.
      this.#replace(Reading.resume(await file.slice(0, MOST_FILE_BYTES + 1).arrayBuffer()));
    } catch (error) {
      this.#notice.textContent = `${file.name} cannot be loaded: ${messageOf(error)}.`;
    }
  }

  #ask(question: string, ...answers: [string, () => void][]): void {
    fill(this.#page, h("p", {}, question));
    fill(this.#choices, ...answers.map(([text, act]) => button({ class: "choice" }, act, text)));
  }

  #replace(reading: Reading | undefined): void {
    this.#reading?.close();
    this.#reading = reading;
    this.#turnPage();
  }

  #turnPage(): void {
    const reading = this.#reading;
    const focused = this.matches(":focus-within");
    const lines = reading?.page.map((line) => h(reading.headings.includes(line) ? "h3" : "p", {}, line)) ?? [];
    fill(this.#page, ...lines);
    fill(this.#stage, reading?.game && this.#board(reading.game));
    this.#fault.textContent = "";
    this.#showTools();
    this.#offer();
    this.#keep();
    if (reading?.fault) this.#fail(reading.fault);
    if (focused) this.#page.focus({ preventScroll: true });
    if (focused && this.#frame.getBoundingClientRect().top < 0) this.#frame.scrollIntoView();
    this.#lendKeys(focused);
  }

  #board(game: Game): HTMLElement {
    if (game.is("gladiators")) return Object.assign(h("lanista-fight"), { game, hinter: this.hinter });
    return Object.assign(document.createElement("lanista-numbers"), { game });
  }

  #offer(): void {
    const reading = this.#reading;
    const then = (act: () => void) => () => {
      act();
      this.#turnPage();
    };
    const choice = (text: string, index: number) =>
      button(
        { class: "choice" },
        then(() => reading?.choose(index)),
        text,
      );
    const ended = reading && !reading.fault && !reading.game && reading.choices.length === 0;
    const onward =
      reading?.game?.view.phase === "over" &&
      button(
        { class: "primary" },
        then(() => reading.proceed()),
        "Continue",
      );
    fill(this.#choices, ...(reading?.choices.map(choice) ?? []), onward, ended && h("p", { class: "end" }, "THE END"));
    // Out of sight below a tall board, it would seem that the story had stopped.
    if (onward && this.matches(":focus-within")) onward.focus();
  }

  #showTools(): void {
    const reading = this.#reading;
    const picker = h("input", { type: "file", accept: ".json,application/json" });
    picker.addEventListener("change", () => {
      this.#load(picker.files?.[0]);
      picker.value = "";
    });
    const name = `${this.#title.textContent} save.json`;
    const save = button({ disabled: !reading || !!reading.fault }, () => download(name, reading?.save() ?? ""), "Save");
    // It takes two presses, since a sandboxed frame may not open a dialogue.
    const again = button({}, () => (again.className ? this.#begin() : ask()), "Start again");
    const ask = () => Object.assign(again, { className: "primary", textContent: "Lose your place?" });
    again.addEventListener("blur", () => Object.assign(again, { className: "", textContent: "Start again" }));
    fill(
      this.#tools,
      save,
      button({}, () => picker.click(), "Load"),
      again,
    );
  }

  /** A story that has met a fault keeps its place from before that. */
  #keep(): void {
    const [reading, opened] = [this.#reading, this.#opened];
    let notice = "";
    try {
      if (reading && opened && !reading.fault) {
        const kept = opened.shelf.keep({ save: reading.save(), headings: reading.headings });
        notice = !kept ? UNSAVED : reading.source.trim() === opened.book.ink ? "" : OTHER_EDITION;
      }
    } catch (error) {
      notice = `Your place cannot be saved: ${messageOf(error)}.`;
    }
    if (this.#notice.textContent !== notice) this.#notice.textContent = notice;
  }

  #fail(error: unknown): void {
    this.#fault.textContent = `The story cannot go on: ${messageOf(error)}`;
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
    const choice = this.#choices.querySelectorAll<HTMLElement>(".choice")[Number(commandKey(event)) - 1];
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
