// Turns a story's blocks and choices into elements.
import { button, h } from "../dom.js";
import type { Assets } from "./assets.js";
import type { Block } from "./block.js";
import type { Choice } from "./reading.js";
import { isWebAddress } from "./tags.js";

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/** By most of its letters. The browser would go by the first, which may be that of a foreign name. */
export function directionOf(text: string): "rtl" | "ltr" | undefined {
  const letters = text.slice(0, 1000).match(/\p{L}/gu) ?? [];
  if (letters.length === 0) return undefined;
  return 2 * letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length >= letters.length ? "rtl" : "ltr";
}

function directed<E extends HTMLElement>(element: E): E {
  const direction = directionOf(element.textContent ?? "");
  if (direction) element.dir = direction;
  return element;
}

export class Printer {
  /** A block that stays on the screen keeps its element, so that its picture is not decoded again. */
  readonly #printed = new WeakMap<Block, HTMLElement>();

  /** `read` gives what a line of the story shows: by default, the line itself. */
  constructor(
    private readonly assets: Assets,
    private readonly read: (line: string) => Node | string = (line) => line,
  ) {}

  block(block: Block): HTMLElement {
    const element = this.#printed.get(block) ?? this.#print(block);
    this.#printed.set(block, element);
    return element;
  }

  choice({ text, classes, isLocked }: Choice, choose: () => void): HTMLButtonElement {
    const attributes = { class: ["choice", ...classes].join(" "), disabled: isLocked };
    return directed(button(attributes, choose, h("span", {}, this.read(text))));
  }

  #print({ kind, value, classes }: Block): HTMLElement {
    if (kind === "picture") {
      const src = this.assets.url(value, "picture");
      // Its name is the only description that the tag can give.
      const alt = value.replace(/^.*\/|\.\w+$/g, "").replace(/[-_]/g, " ");
      return src ? h("img", { class: "picture", part: "picture", src, alt }) : h("p", {}, `[Picture: ${value}]`);
    }
    if (kind === "link") {
      const href = isWebAddress(value) && value;
      return h("p", {}, h("a", { href, target: "_blank", rel: "noopener noreferrer" }, value));
    }
    const names = classes?.join(" ");
    const part = classes?.map((name) => `class-${name}`).join(" ");
    return directed(h(kind === "heading" ? "h3" : "p", { class: names, part }, this.read(value)));
  }
}
