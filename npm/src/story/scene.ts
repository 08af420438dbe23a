// What a story has put before its reader, as data.
import { hasTag, isWebAddress, type Tag, valuesOf } from "./tags.js";

const VERSION = 1;
/** How much of the earlier pages is kept, since the scene is stored at every move. */
const MOST_EARLIER_BLOCKS = 200;
const MOST_EARLIER_CHARACTERS = 40_000;

export interface Block {
  kind: "text" | "heading" | "picture" | "link";
  /** Its words, the name of its file, or its address. */
  value: string;
  classes?: string[];
}

/** What happens once, as a page is turned. */
export interface Effects {
  sound?: string;
  link?: { address: string; isBeside: boolean };
}

export const classesOf = (tags: Tag[]) => valuesOf(tags, "class").flatMap((value) => value.match(/[^\s,]+/g) ?? []);

function isBlock(block: unknown): block is Block {
  const { kind, value, classes = [] } = Object(block);
  const areTexts = Array.isArray(classes) && [value, ...classes].every((text) => typeof text === "string");
  return areTexts && ["text", "heading", "picture", "link"].includes(kind);
}

export class Scene {
  /** What was read before the last choice or game, back to a `CLEAR`. */
  earlier: Block[] = [];
  page: Block[] = [];
  background = "";
  loop = "";
  effects: Effects = {};

  /** A plain scene has one page of text, and heeds no tag but `heading`. */
  constructor(readonly isPlain: boolean) {}

  /** The scene that a save `stored` or, if it has none that can be read, one of its lines alone. */
  static restore(isPlain: boolean, stored: string, lines: string[], headings: string[]): Scene {
    const scene = new Scene(isPlain);
    scene.page = lines.map((value) => ({ kind: headings.includes(value) ? "heading" : "text", value }));
    try {
      const { version, earlier, page, background, loop } = JSON.parse(stored);
      if (isPlain || version !== VERSION || ![...earlier, ...page].every(isBlock)) return scene;
      return Object.assign(scene, { earlier, page, background: String(background), loop: String(loop) });
    } catch {
      return scene;
    }
  }

  /** For a save. */
  stored(): string {
    const { earlier, page, background, loop } = this;
    return this.isPlain ? "" : JSON.stringify({ version: VERSION, earlier, page, background, loop });
  }

  turn(): void {
    let room = MOST_EARLIER_CHARACTERS;
    const all = this.isPlain ? [] : [...this.earlier, ...this.page].slice(-MOST_EARLIER_BLOCKS);
    const lastToGo = all.findLastIndex(({ value }) => {
      room -= value.length;
      return room < 0;
    });
    [this.earlier, this.page, this.effects] = [all.slice(lastToGo + 1), [], {}];
  }

  /** One line of the story. Its tags come first, in their order. */
  add(text: string, tags: Tag[]): void {
    if (!this.isPlain) for (const tag of tags) this.#heed(tag);
    const classes = this.isPlain ? [] : classesOf(tags);
    const kind = hasTag(tags, "heading") ? "heading" : "text";
    if (text) this.page.push({ kind, value: text, ...(classes.length > 0 && { classes }) });
  }

  #heed({ name, value }: Tag): void {
    if (name === "clear" && !value) [this.earlier, this.page] = [[], []];
    else if (name === "image" && value) this.page.push({ kind: "picture", value });
    else if (name === "background") this.background = value;
    else if (name === "audioloop") this.loop = value;
    else if (name === "audio") this.effects.sound = value;
    else if ((name === "link" || name === "linkopen") && isWebAddress(value)) {
      this.page.push({ kind: "link", value });
      this.effects.link = { address: value, isBeside: name === "linkopen" };
    }
  }
}
