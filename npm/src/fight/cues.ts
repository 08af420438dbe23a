import type { AnyTold, Cue } from "../types.js";

/** What an event means under any rules. A duel's events are cues already, and Gladiators' carry one. */
export const cueOf = (event: AnyTold): Cue => event.cue ?? (event as Cue);

export const isYourMove = (cue: Cue) => cue.type === "moved" && cue.side === "you";

/** The events from each of your moves to the next, with those between two bouts apart. */
export function rounds(events: AnyTold[]): AnyTold[][] {
  const groups: AnyTold[][] = [];
  let before: Cue | undefined;
  for (const event of events) {
    const cue = cueOf(event);
    const afterTheBout = before?.type === "finished" && cue.type !== "triumphed" && cue.type !== "read";
    if (!before || isYourMove(cue) || afterTheBout) groups.push([]);
    groups.at(-1)?.push(event);
    before = cue;
  }
  return groups;
}

/** Moves that are made together, each with all that follows from them. Where turns alternate, a beat has one move. */
export function beats(cues: Cue[]): Cue[][] {
  const groups: Cue[][] = [];
  cues.forEach((cue, index) => {
    const before = cues[index - 1];
    const joins = cue.type !== "moved" || (before?.type === "moved" && before.side !== cue.side);
    if (!joins) groups.push([]);
    groups.at(-1)?.push(cue);
  });
  return groups;
}
