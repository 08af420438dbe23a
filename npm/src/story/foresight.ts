// ink's calls are synchronous, and a worker is not. So a story stops at a question that needs the solver, a worker
// answers it, and the story asks again.
import { request } from "../engine.js";
import { LanistaError } from "../error.js";
import { askCoach, askDriver } from "../solver/playing.js";
import type { Asking } from "../solver/solver.js";

const NEED_THE_SOLVER = ["odds_of", "best_opening", "settle_fight"];
/** The tag of a line that begins a game, in which the foe may have the first go. */
const GAME_TAG = "lanista:";

/** Thrown in place of an answer that is not known yet. Nothing has changed. */
export class Unsolved extends Error {
  constructor(readonly solve: (asking?: Asking) => Promise<void>) {
    super("the story is waiting for the solver");
  }
}

/** The engine's host of a story, as a save with no story in it. */
const saved = (story: number) => request({ type: "story_save", story, saved: { source: "", ink: "", page: [] } }).save;

/**
 * Makes the requests of a story that may solve, from what a worker has answered. A story's whole state is in each
 * request, so the answers hold for as long as its rules, its roster and its seed do.
 */
export class Foresight {
  readonly #replies = new Map<string, { output: unknown } | LanistaError>();

  /** `story_call`. */
  call(story: number, name: string, words: string[]): string | number {
    if (!NEED_THE_SOLVER.includes(words[1] ?? "")) {
      return request({ type: "story_call", story, name, arguments: words }).answer;
    }
    return this.#recall([name, words], story, (save, asking) => askCoach("storyCall", { save, name, words }, asking));
  }

  /** `story_line`. The story may come back under another number, and is then closed under the first. */
  line(story: number, text: string, tags: string[]): { story: number; text: string; game?: number } {
    if (!tags.some((tag) => tag.startsWith(GAME_TAG))) {
      return { story, ...request({ type: "story_line", story, text, tags }) };
    }
    const after = this.#recall([text, tags], story, (save, asking) =>
      askDriver("storyLine", { save, text, tags }, asking),
    );
    const opened = request({ type: "story_load", save: after.save });
    request({ type: "story_close", story });
    return { story: opened.story, text: after.text, game: opened.saved?.game ?? undefined };
  }

  #recall<T>(question: unknown, story: number, ask: (save: string, asking?: Asking) => Promise<T>): T {
    const key = JSON.stringify(question);
    const reply = this.#replies.get(key);
    if (reply instanceof LanistaError) throw reply;
    if (reply) return reply.output as T;
    const save = saved(story);
    throw new Unsolved(async (asking) => {
      try {
        this.#replies.set(key, { output: await ask(save, asking) });
      } catch (error) {
        if (!(error instanceof LanistaError)) throw error;
        this.#replies.set(key, error);
      }
    });
  }
}

/** Does `work`, and again each time that it has stopped for the solver. */
export async function foreseeing<T>(work: () => T, asking?: Asking): Promise<T> {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Unsolved)) throw error;
      await error.solve(asking);
    }
  }
}
