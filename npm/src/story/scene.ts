// What a story has put before its reader, as data.
import { type Block, isBlock } from "./block.js";
import { type Checkpoint, isCheckpoint, withCheckpoint } from "./checkpoints.js";
import { hasTag, isWebAddress, type Tag, valuesOf } from "./tags.js";

const VERSION = 1;
/** How much of the earlier pages is kept, since the scene is stored at every move. */
const MOST_EARLIER_BLOCKS = 200;
const MOST_EARLIER_CHARACTERS = 40_000;

/** What happens once, as a page is turned. */
export interface Effects {
  sound?: string;
  link?: { address: string; isBeside: boolean };
}

export const classesOf = (tags: Tag[]) => valuesOf(tags, "class").flatMap((value) => value.match(/[^\s,]+/g) ?? []);

export class Scene {
  /** What was read before the last choice or game, back to a `CLEAR`. */
  earlier: Block[] = [];
  page: Block[] = [];
  background = "";
  loop = "";
  effects: Effects = {};
  /** The oldest first. */
  checkpoints: Checkpoint[] = [];

  /** A plain scene has one page of text, and heeds no tag but `heading`. */
  constructor(readonly isPlain: boolean) {}

  /** The scene that a save `stored` or, if it has none that can be read, one of its lines alone. */
  static restore(isPlain: boolean, stored: string, lines: string[], headings: string[]): Scene {
    const scene = new Scene(isPlain);
    scene.page = lines.map((value) => ({ kind: headings.includes(value) ? "heading" : "text", value }));
    try {
      const { version, earlier, page, background, loop, checkpoints = [] } = JSON.parse(stored);
      if (isPlain || version !== VERSION || ![...earlier, ...page].every(isBlock)) return scene;
      scene.checkpoints = checkpoints.filter(isCheckpoint);
      return Object.assign(scene, { earlier, page, background: String(background), loop: String(loop) });
    } catch {
      return scene;
    }
  }

  /** For a save. */
  stored(): string {
    const { earlier, page, background, loop, checkpoints } = this;
    return this.isPlain ? "" : JSON.stringify({ version: VERSION, earlier, page, background, loop, checkpoints });
  }

  /** Notes the page that the reader is about to leave, with ink's state there. */
  mark(ink: string, isGame: boolean): void {
    const { page, background, loop } = this;
    this.checkpoints = withCheckpoint(this.checkpoints, { ink, isGame, page, background, loop });
  }

  goBack(checkpoint: Checkpoint): void {
    const { page, background, loop } = checkpoint;
    const checkpoints = this.checkpoints.slice(0, this.checkpoints.indexOf(checkpoint));
    Object.assign(this, { earlier: [], page, background, loop, effects: {}, checkpoints });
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
