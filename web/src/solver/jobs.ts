import {
  audit,
  type BalanceOptions,
  dice,
  Game,
  LanistaError,
  type Question,
  type Rules,
  report,
  type SweepQuestion,
  type TuneRosterQuestion,
  tuneRoster,
} from "lanista";
import type { StorySources } from "lanista/compile";
import type { InputOf, OutputOf } from "lanista/internal";
import { jobs as elementJobs } from "lanista/internal/worker";

type Progress = (share: number) => void;

function withGame<T>(record: string, use: (game: Game) => T): T {
  const game: Game = Game.load(record);
  try {
    return use(game);
  } finally {
    game.close();
  }
}

/** All that a worker can be asked. */
export const jobs = {
  ...elementJobs,
  review: ({ record, bout }: { record: string; bout?: number | undefined }, progress: Progress) =>
    withGame(record, (game) => game.reviewBout(bout, progress)),
  costliest: ({ record, bout }: { record: string; bout: number }) =>
    withGame(record, (game) => game.reviewBout(bout).costliest ?? null),
  odds: (question: Question, progress: Progress) => report({ type: "odds", question }, progress),
  sweep: (asked: SweepQuestion, progress: Progress) => report({ ...asked, type: "sweep" }, progress),
  balance: ({ csv, ...asked }: { csv: string; rules: Rules; heroes: string[] } & BalanceOptions, progress: Progress) =>
    report({ ...asked, type: "balance", roster: csv, detail: true }, progress),
  /** The first of `formulas` that is left to chance. Those that read a `let` cannot be worked out by themselves. */
  dice({ formulas, rules }: { formulas: string[]; rules: Rules | undefined }) {
    for (const formula of formulas) {
      try {
        const found = dice(formula, rules);
        if (found.chances.length > 1) return { formula, ...found };
      } catch (error) {
        if (!(error instanceof LanistaError)) throw error;
      }
    }
    return undefined;
  },
  audit: (rules: Rules, progress: Progress) => audit({ rules }, progress),
  tuneRoster: ({ csv, ...question }: { csv: string } & TuneRosterQuestion, progress: Progress) =>
    tuneRoster(csv, question, progress),
  // The compiler is large, and only the workshop needs it.
  compile: async (sources: StorySources) => (await import("lanista/compile")).compileStory(sources),
};

export type Job = keyof typeof jobs;
export type Input<J extends Job> = InputOf<typeof jobs, J>;
export type Output<J extends Job> = OutputOf<typeof jobs, J>;
