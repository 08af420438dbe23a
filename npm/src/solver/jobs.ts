// What the elements ask of a worker. A game goes there and back as its record, which replays without the solver.
import { request } from "../engine.js";
import type { Progress } from "../progress.js";
import { answer } from "../questions.js";
import type { Command, GameRecord, Hint, HintStep, Setup, Told } from "../types.js";
import { gameAt, keep } from "./tables.js";

function withStory<T>(save: string, use: (story: number) => T): T {
  const { story } = request({ type: "story_load", save });
  try {
    return use(story);
  } finally {
    request({ type: "story_close", story });
  }
}

export const jobs = {
  start({ setup, seed }: { setup: Setup; seed: string | undefined }, progress: Progress) {
    return keep(request({ type: "start", setup, seed }, progress).game);
  },

  play({ record, command }: { record: GameRecord; command: Command }, progress: Progress) {
    const { game, events } = request({ type: "play", game: gameAt(record), command }, progress);
    return { record: keep(game), events: events as Told[] };
  },

  teletype({ record, line, isFirst }: { record: GameRecord; line: string; isFirst: boolean }, progress: Progress) {
    const game = gameAt(record);
    if (isFirst) request({ type: "teletype", game });
    const printout = answer({ type: "teletype", game, line }, progress);
    return { record: keep(game), printout };
  },

  hint({ record, step }: { record: GameRecord | string; step: HintStep }, progress: Progress): Hint {
    const { game } = request({ type: "load", record });
    try {
      return answer({ type: "hint", game, step }, progress);
    } finally {
      request({ type: "close", game });
    }
  },

  storyCall({ save, name, words }: { save: string; name: string; words: string[] }, progress: Progress) {
    return withStory(save, (story) => request({ type: "story_call", story, name, arguments: words }, progress).answer);
  },

  storyLine({ save, text, tags }: { save: string; text: string; tags: string[] }, progress: Progress) {
    return withStory(save, (story) => {
      const line = request({ type: "story_line", story, text, tags }, progress);
      if (line.game !== undefined) keep(line.game);
      const saved = { source: "", ink: "", page: [], game: line.game };
      return { text: line.text, save: request({ type: "story_save", story, saved }).save };
    });
  },
};
