import type { EngineReply } from "./generated/protocol.js";
import type * as types from "./types.js";

/** The requests whose reply has another name. */
interface ReplyNames {
  start: "game";
  start_run: "game";
  hinted: "done";
  sign: "done";
  prepare: "done";
  fight: "game";
  play: "game";
  view: "game";
  branch: "game";
  load: "game";
  review_latest: "review";
  save: "saved";
  close: "closed";
  teletype: "printout";
  tune_roster: "tuned_roster";
  tune_foes: "tuned_foes";
  tune_recovery: "tuned_recovery";
  story_start: "story";
  story_finish: "story";
  story_load: "story";
  story_call: "story_answer";
  story_save: "story_saved";
  story_close: "closed";
}

/** What these replies are under Gladiators' rules. They are typed so too, so that `values.bash` needs no check. */
interface Released {
  game: { view: types.View; events: types.Told[] };
  hint: types.Hint;
  review: types.Review;
  odds: types.Odds;
  career: types.CareerOdds;
  roster: { characters: types.Character[] };
  balance: types.BalanceTable;
  audit: types.Audit;
}

type NameOf<Type> = Type extends keyof ReplyNames ? ReplyNames[Type] : Type;
type Named<Name> = Name extends keyof Released
  ? Released[Name] & Extract<EngineReply, { type: Name }>
  : Extract<EngineReply, { type: Name }>;

/** The reply that a request gets, under any rules. */
export type AnyReplyTo<R extends { type: string }> = Extract<EngineReply, { type: NameOf<R["type"]> }>;

/** The reply that a request gets. */
export type ReplyTo<R extends { type: string }> = R extends { setup: { game: "duel" } }
  ? AnyReplyTo<R>
  : Named<NameOf<R["type"]>>;
