// All of a story's look that is not its controls: the text, the byline, the theme, the pictures and the sounds.
import { fill, h } from "../dom.js";
import { Assets } from "./assets.js";
import type { Book } from "./book.js";
import type { AssetFiles } from "./files.js";
import { directionOf, Printer } from "./printer.js";
import type { Scene } from "./scene.js";
import { Sound } from "./sound.js";

export class Staging {
  readonly backdrop = h("div", { class: "backdrop", part: "backdrop" });
  readonly byline = h("p", { class: "byline", part: "byline", dir: "auto" });
  readonly earlier = h("div", { class: "earlier", part: "earlier" });
  readonly page = h("div", { class: "page", part: "page", tabindex: -1 });
  printer = new Printer(new Assets());
  assets = new Assets();
  /** The address of each fighter's own picture, by his name. */
  portraits: Record<string, string> = {};
  readonly #sound = new Sound();
  #sheet: CSSStyleSheet | undefined;

  constructor(private readonly host: HTMLElement) {
    for (const press of ["click", "keydown"]) host.addEventListener(press, () => this.#sound.wake());
  }

  /** Gives what `dress` needs. Plain text does without the sanitiser, so that is fetched only now. */
  static async load(book: Book, files?: AssetFiles) {
    const assets = new Assets(book.markup ? files : {});
    if (!book.markup) return { assets, printer: new Printer(assets) };
    const { harmless, styleSheet } = await import("./markup.js");
    const sheet = book.look?.style ? styleSheet(assets.text(book.look.style, "style sheet"), assets) : undefined;
    return { assets, printer: new Printer(assets, (line) => harmless(line, assets)), sheet };
  }

  dress({ look }: Book, { assets, printer, sheet }: Awaited<ReturnType<typeof Staging.load>>): void {
    const root = this.host.shadowRoot;
    const others = root?.adoptedStyleSheets.filter((other) => other !== this.#sheet) ?? [];
    if (root) root.adoptedStyleSheets = sheet ? [...others, sheet] : others;
    [this.assets, this.printer, this.#sheet] = [assets, printer, sheet];
    const portraits = look?.portraits.map(({ who, file }) => [who, assets.url(file, "picture")]) ?? [];
    this.portraits = Object.fromEntries(portraits.filter(([, url]) => url));
    // "By" is English, and would stand on the wrong side of the name.
    const by = directionOf(look?.author ?? "") === "rtl" ? "" : "by ";
    this.byline.textContent = look?.author ? by + look.author : "";
    this.backdrop.dataset.theme = look?.theme ?? "";
    for (const text of [this.earlier, this.page]) {
      if (look?.language) text.lang = look.language;
      else text.removeAttribute("lang");
    }
  }

  /** The button that turns the sounds off, if there are any. */
  get muteButton(): HTMLButtonElement | undefined {
    return this.assets.paths("sound").length > 0 ? this.#sound.button : undefined;
  }

  show(scene: Scene | undefined): void {
    fill(
      this.earlier,
      scene?.earlier.map((block) => this.printer.block(block)),
    );
    fill(
      this.page,
      scene?.page.map((block) => this.printer.block(block)),
    );
    const background = scene && this.assets.url(scene.background, "picture");
    this.backdrop.classList.toggle("pictured", !!background);
    this.backdrop.style.backgroundImage = background ? `url("${background}")` : "";
    this.resumeSound(scene);
    if (scene?.effects.sound !== undefined) this.#sound.play(this.assets.url(scene.effects.sound, "sound"));
    if (scene) scene.effects.sound = undefined;
  }

  /** A question takes the place of the story's text. */
  ask(question: string): void {
    fill(this.earlier);
    fill(this.page, h("p", {}, question));
  }

  /** Follows a link that the reader's move has reached. Only a story that has the window to itself may replace it. */
  followLink({ effects }: Scene, ownsWindow: boolean): void {
    const { link } = effects;
    effects.link = undefined;
    if (link && ownsWindow && !link.isBeside && window.top === window) location.assign(link.address);
    else if (link) window.open(link.address, "_blank", "noopener,noreferrer");
  }

  resumeSound(scene: Scene | undefined): void {
    if (scene) this.#sound.loop(this.assets.url(scene.loop, "sound"));
    else this.#sound.stop();
  }
}
