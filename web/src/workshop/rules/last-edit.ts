import type { Odds } from "lanista";
import { isProved, knownIn, percent } from "lanista/internal";
import { type Child, h } from "../../shell/dom.ts";
import { MEASURES, points } from "../../shell/figures.ts";

/** Keystrokes on one line are one edit, until a pause of this length. */
const PAUSE_MS = 1500;
const LONGEST_QUOTE = 60;

interface Solved {
  rules: string;
  /** Who fought whom. */
  bout: string;
  odds: Odds;
}

/** Which lines differ between two texts, once those that they share at each end are left out. */
function difference(before: string, after: string) {
  const [old, now] = [before.split("\n"), after.split("\n")];
  let line = 1;
  for (; old.length > 0 && old[0] === now[0]; line++) for (const lines of [old, now]) lines.shift();
  while (old.length > 0 && old.at(-1) === now.at(-1)) for (const lines of [old, now]) lines.pop();
  return { line, old, now };
}

function whatChanged(before: string, after: string): Child {
  const { line, old, now } = difference(before, after);
  const [was = "", is = ""] = [old, now].map((lines) => lines.join(" ").trim());
  if (old.length > 1 || now.length > 1 || Math.max(was.length, is.length) > LONGEST_QUOTE) return `from line ${line}`;
  if (was === is) return `on line ${line}`;
  return [`on line ${line}: `, was && h("del", {}, was), " ", is && h("ins", {}, is)];
}

function effect(before: Odds, after: Odds): Child {
  // Best play aims at the measure, so only its bound says whether the chance of winning is settled too.
  const isSettled = [before, after].every((odds) => isProved(knownIn(odds, odds[odds.measure])));
  const measure = isSettled || before.measure !== after.measure ? "win" : after.measure;
  const [old, now] = [before, after].map((odds) => percent(knownIn(odds, odds[measure])));
  // Of the figures as they are shown, so that the three agree.
  const change = (Math.round(after[measure] * 1000) - Math.round(before[measure] * 1000)) / 1000;
  const lengths = [before, after].map(({ length }) => length?.toFixed(1));
  const turns =
    lengths.every(Boolean) && lengths[0] !== lengths[1] && ` The bout went from ${lengths[0]} turns to ${lengths[1]}.`;
  if (old === now) return [`${MEASURES[measure]} is still ${now}.`, turns];
  const size = isSettled && h("b", { class: change > 0 ? "change up" : "change down" }, points(change));
  return [size, ` ${MEASURES[measure]} went from ${old} to ${now}.`, turns];
}

/** Remembers the odds from before the edit in hand, to say what that edit has done. */
export class LastEdit {
  #before: Solved | undefined;
  #latest: Solved | undefined;
  #keystroke = { time: Number.NEGATIVE_INFINITY, line: 0 };

  typed(before: string, after: string): void {
    const [time, { line }] = [performance.now(), difference(before, after)];
    const isAnotherEdit = time - this.#keystroke.time > PAUSE_MS || Math.abs(line - this.#keystroke.line) > 1;
    if (isAnotherEdit) this.#before = this.#latest;
    this.#keystroke = { time, line };
  }

  /** The cast can be edited meanwhile, and that is no effect of the rules. */
  forget(): void {
    this.#before = undefined;
  }

  /** Nothing, unless the rules alone have changed. */
  describe(now: Solved): Child {
    this.#latest = now;
    const before = this.#before;
    if (!before || before.rules === now.rules || before.bout !== now.bout) return [];
    return h(
      "div",
      { class: "last-edit" },
      h("p", { class: "muted" }, "Your last edit, ", whatChanged(before.rules, now.rules)),
      h("p", {}, effect(before.odds, now.odds)),
    );
  }
}
