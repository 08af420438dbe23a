// What the reader of a story sees and presses. It changes nothing in the story, and stores nothing.
import { button, type Child, commandKey, fill, h } from "../dom.js";
import "../fight/index.js";
import type { Hinter } from "../fight/index.js";
import type { Game } from "../index.js";
import "../numbers/index.js";
import { Thinking } from "../solver/thinking.js";
import { directionOf } from "./printer.js";
import type { Reading } from "./reading.js";
import { revealFight, unbox } from "./scrolling.js";
import { Staging } from "./staging.js";

const FRAMED =
  "In a frame such as this, Safari and some other browsers forget your place when they quit. To keep it, press Save.";

export type Answer = [text: string, act: () => void];

export class Screen {
  readonly staging: Staging;
  readonly thinking: Thinking;
  readonly tools = h("div", { class: "tools" });
  readonly notice = h("p", { class: "notice", role: "status" });
  /** Where the board of a game stands. */
  readonly stage = h("div", { class: "stage" });
  readonly fault = h("p", { class: "fault", role: "alert" });
  readonly #title = h("h2");
  readonly #header = h("header", { hidden: true });
  readonly #choices = h("div", { class: "choices", part: "choices" });
  readonly #caution = h("p", { class: "caution" });
  readonly #frame = h("div", { class: "story", tabindex: -1 });

  constructor(private readonly host: HTMLElement) {
    this.staging = new Staging(host);
    const { backdrop, byline, earlier, page } = this.staging;
    this.thinking = new Thinking(page);
    const present = [page, this.stage, this.fault, this.#choices, this.thinking.element];
    fill(this.#header, h("div", {}, this.#title, byline), this.tools);
    fill(this.#frame, this.#header, earlier, this.notice, present, this.#caution);
    fill(backdrop, this.#frame);
    host.addEventListener("keydown", this.#onKey);
    host.addEventListener("focusin", () => this.#lendKeys(true));
    host.addEventListener("focusout", () => this.#lendKeys(false));
  }

  get title(): string {
    return this.#title.textContent;
  }

  /** Whether the story has the window to itself. */
  get ownsWindow(): boolean {
    return this.host.hasAttribute("whole-page");
  }

  showHeader(title = "A story"): void {
    this.#title.textContent = title;
    this.#header.dir = directionOf(title) ?? "";
    this.#header.hidden = false;
    this.#caution.textContent = window.top === window ? "" : FRAMED;
  }

  hideHeader(): void {
    this.#header.hidden = true;
  }

  /** The same notice is not written again, or a screen reader would repeat it at every move. */
  showNotice(notice: string): void {
    if (this.notice.textContent !== notice) this.notice.textContent = notice;
  }

  /** A question takes the place of the story's page. */
  ask(question: string, ...answers: Answer[]): void {
    const focused = this.#hasFocus;
    this.staging.ask(question);
    unbox(this.staging.page);
    fill(this.stage);
    fill(this.#choices, ...answers.map(([text, act]) => button({ class: "choice" }, act, text)));
    if (focused) this.staging.page.focus({ preventScroll: true });
  }

  /** Shows where `reading` stands. `finish` adds the tools, the choices and any fault, before it is scrolled to. */
  turnPage(
    reading: Reading | undefined,
    { hinter, isPreview }: { hinter: Hinter | undefined; isPreview: boolean },
    finish: () => void,
  ): void {
    const [{ page }, focused] = [this.staging, this.#hasFocus];
    this.staging.show(reading?.scene);
    unbox(page);
    fill(this.stage, reading?.game && this.#board(reading.game, hinter));
    this.fault.textContent = "";
    finish();
    if (focused) page.focus({ preventScroll: true });
    // Safari gives no focus to a button that is tapped.
    if (focused || this.ownsWindow) {
      if (reading?.scene.earlier.length) page.scrollIntoView();
      else if (this.#frame.getBoundingClientRect().top < 0) this.#frame.scrollIntoView();
    }
    const fight = this.stage.querySelector("lanista-fight");
    // An author who is typing must not be scrolled away.
    if (fight && (focused || !isPreview)) revealFight(fight, page);
    this.#lendKeys(focused);
  }

  /** `goOn` is for a game that is over. */
  offer(choices: Child, goOn: (() => void) | undefined, hasEnded: boolean): void {
    const onward = goOn && button({ class: "primary" }, goOn, "Continue");
    fill(this.#choices, choices, onward, hasEnded && h("p", { class: "end" }, "THE END"));
    // Out of sight below a tall board, it would seem that the story had stopped.
    if (!onward || !this.#hasFocus) return;
    onward.focus();
    // A fight takes the focus back as the click on its last move bubbles out.
    this.stage.addEventListener("click", () => onward.focus(), { once: true });
  }

  /** For the keys of the whole document. */
  readonly onPageKey = (event: KeyboardEvent): void => {
    if (this.#hasPageKeys && this.host.getClientRects().length > 0) this.#onKey(event);
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    const choices = this.#choices.querySelectorAll<HTMLElement>(":scope > .choice:enabled");
    const choice = choices[Number(commandKey(event)) - 1];
    if (!choice) return;
    event.preventDefault();
    choice.click();
  };

  #board(game: Game, hinter: Hinter | undefined): HTMLElement {
    if (game.is("numbers")) return Object.assign(h("lanista-numbers"), { game });
    return Object.assign(h("lanista-fight"), { pictures: this.staging.portraits, game, hinter });
  }

  /** While the reader is in the story's text, its game takes the keys. */
  #lendKeys(focused: boolean): void {
    this.stage.firstElementChild?.toggleAttribute("page-keys", focused || this.#hasPageKeys);
  }

  get #hasFocus(): boolean {
    return this.host.matches(":focus-within");
  }

  get #hasPageKeys(): boolean {
    return this.host.hasAttribute("page-keys") || this.ownsWindow;
  }
}
