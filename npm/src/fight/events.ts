import type { Told } from "../types.js";

export const isYourMove = (event: Told) => event.type === "moved" && event.side === "you";

/** The events from each of your moves to the next, with those between two bouts apart. */
export function rounds(events: Told[]): Told[][] {
  const groups: Told[][] = [];
  let before: Told | undefined;
  for (const event of events) {
    const afterTheBout = before?.type === "finished" && event.type !== "triumphed" && event.type !== "read";
    if (!before || isYourMove(event) || afterTheBout) groups.push([]);
    groups.at(-1)?.push(event);
    before = event;
  }
  return groups;
}

/** Moves that are made together, each with all that follows from them. Where turns alternate, a beat has one move. */
export function beats(events: Told[]): Told[][] {
  const groups: Told[][] = [];
  events.forEach((event, index) => {
    const before = events[index - 1];
    const joins = event.type !== "moved" || (before?.type === "moved" && before.side !== event.side);
    if (!joins) groups.push([]);
    groups.at(-1)?.push(event);
  });
  return groups;
}
