import { decode, type External, type Game, type Rules, request, type TextFile, type Whole } from "./index.js";
import type { Foresight } from "./story/foresight.js";
import { lending, taken } from "./story/lending.js";

/** As much of inkjs's `Story` as a host needs, so that you can bring your own copy of inkjs. */
export interface InkStory {
  readonly currentTags: string[] | null;
  readonly state: { ToJson(): string; LoadJson(json: string): void };
  Continue(): string | null;
  BindExternalFunctionGeneral(name: string, call: (values: unknown[]) => unknown, lookaheadSafe?: boolean): void;
}

export interface InkSetting {
  rules?: Rules;
  /** The characters that the story may name. */
  roster?: TextFile;
  /** Fixes every roll and every game. */
  seed?: Whole;
}

/** One line of a story. */
export interface InkLine {
  /** It may be empty. */
  text: string;
  tags: string[];
  /** Play this to its end before you continue. */
  game: Game | undefined;
}

/** Answers the calls of `lanista.ink` for a story that inkjs runs. Call its `continue` in place of the story's. */
export class InkHost<Story extends InkStory = InkStory> {
  readonly story: Story;
  /** @internal With this, whatever may solve is asked of a worker, and `continue` may throw `Unsolved`. */
  foresight: Foresight | undefined;
  #number: number;
  readonly #externals: External[];
  #game: Game | undefined;
  /** A line that the story has given, and the engine has yet to take. */
  #line: string | undefined;

  private constructor(story: Story, opened: { story: number; externals: External[] }) {
    this.story = story;
    this.#number = opened.story;
    this.#externals = opened.externals;
    for (const { name, lookahead_safe } of opened.externals) {
      const call = (values: unknown[]) =>
        this.foresight?.call(this.#number, name, values.map(String)) ??
        request({ type: "story_call", story: this.#number, name, arguments: values.map(String) }).answer;
      story.BindExternalFunctionGeneral(name, call, lookahead_safe);
    }
  }

  static bind<Story extends InkStory>(story: Story, { rules, roster, seed }: InkSetting = {}): InkHost<Story> {
    const csv = roster === undefined ? undefined : decode(roster);
    return new InkHost(story, request({ type: "story_start", rules, roster: csv, seed: seed?.toString() }));
  }

  /** Takes up a save, which `lanista story` may have written. `open` makes a story of the source inside it. */
  static load<Story extends InkStory>(
    save: TextFile,
    open: (source: string) => Story,
  ): { host: InkHost<Story>; source: string; page: string[]; scene: string } {
    const opened = request({ type: "story_load", save: decode(save) });
    const { source = "", ink = "", page = [], scene = "", game: number } = opened.saved ?? {};
    const game = taken(number);
    try {
      const host = new InkHost(open(source), opened);
      host.story.state.LoadJson(ink);
      host.#game = game;
      return { host, source, page, scene };
    } catch (error) {
      request({ type: "story_close", story: opened.story });
      throw error;
    }
  }

  /** The game that the story is waiting for. */
  get game(): Game | undefined {
    return this.#game;
  }

  /** The next line. It throws, and changes nothing, while a game is unfinished. */
  continue(): InkLine {
    const story = this.#number;
    if (this.#game) lending(this.#game, (game) => request({ type: "story_finish", story, game }));
    this.#game = undefined;
    this.#line ??= this.story.Continue() ?? "";
    return this.#takeLine(this.#line);
  }

  #takeLine(written: string): InkLine {
    const [story, tags] = [this.#number, this.story.currentTags ?? []];
    const foreseen = this.foresight?.line(story, written, tags);
    this.#line = undefined;
    const { text, game } = foreseen ?? request({ type: "story_line", story, text: written, tags });
    this.#number = foreseen?.story ?? story;
    this.#game = taken(game);
    return { text, tags, game: this.#game };
  }

  /**
   * The host that takes this one's place, for a fresh copy of the story in an earlier `state`. A game that the story
   * was waiting for there starts again.
   * @internal
   */
  rewound(story: Story, state: string): InkHost<Story> {
    const host = new InkHost(story, { story: this.#number, externals: this.#externals });
    host.foresight = this.foresight;
    story.state.LoadJson(state);
    host.#takeLine("");
    return host;
  }

  /**
   * The story as it stands, in mid-fight too. `source` is the compiled story, `page` the lines to show again, and
   * `scene` whatever else you show, in a form of your own.
   */
  save(source: string, page: string[] = [], scene = ""): string {
    const saved = { source, page, scene, ink: this.story.state.ToJson() };
    const write = (game?: number) => request({ type: "story_save", story: this.#number, saved: { ...saved, game } });
    return (this.#game ? lending(this.#game, write) : write()).save;
  }

  close(): void {
    request({ type: "story_close", story: this.#number });
  }
}
