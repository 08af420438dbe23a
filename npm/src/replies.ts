import type { EngineReply } from "./generated/protocol.js";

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
  tune_fight: "tuned_fight";
  tune_recovery: "tuned_recovery";
  story_start: "story";
  story_finish: "story";
  story_load: "story";
  story_call: "story_answer";
  story_save: "story_saved";
  story_close: "closed";
}

type NameOf<Type> = Type extends keyof ReplyNames ? ReplyNames[Type] : Type;

/** The reply that a request gets. */
export type ReplyTo<R extends { type: string }> = Extract<EngineReply, { type: NameOf<R["type"]> }>;
