/** Shows the chances of the formula that is pointed at. */
import { hoverTooltip } from "@codemirror/view";
import type { DiceChances } from "lanista";
import { exact, percent, Solver } from "lanista/internal";
import { h, svg } from "../../shell/dom.ts";
import type { jobs } from "../../solver/jobs.ts";
import { verdictOn } from "../project/checked.ts";
import { DICE, walk } from "./language.ts";

const MOST_BARS = 48;
/** The chart leaves out the ends that are rarer than this. */
const TAIL = 0.0005;
const [WIDTH, HEIGHT] = [240, 56];

/** What stands before a formula in a statement. */
const LEAD = /^\s*(?:(?:let\s+)?[\p{L}\p{N}_.()]+\s*[-+]?=(?!=)|(?:if|elif|repeat)\b)?\s*/u;

/** The parts of `line` around the place `at` that may be formulas: the widest first, and last the dice that are there. */
function formulasAt(line: string, at: number): string[] {
  const stops = [-1, ...Array.from(line.matchAll(/["';:#]/g), ({ index }) => index), line.length];
  const [start, end] = [(stops.findLast((stop) => stop < at) ?? -1) + 1, stops.find((stop) => stop >= at)];
  const found = [line.slice(start, end).replace(LEAD, "")];
  const open: number[] = [];
  const bracketed: string[] = [];
  for (const { 0: bracket, index } of line.matchAll(/[\p{L}\p{N}_]*\(|\)/gu)) {
    const from = bracket === ")" ? open.pop() : void open.push(index);
    if (from === undefined || from > at || index < at) continue;
    bracketed.unshift(line.slice(from, index + 1), line.slice(line.indexOf("(", from) + 1, index));
  }
  const dice = Array.from(line.matchAll(new RegExp(`(?<![\\w.])${DICE}`, "gi")));
  const pointedAt = dice.filter(({ 0: text, index }) => index <= at && at <= index + text.length);
  return [...found, ...bracketed, ...pointedAt.map(([text]) => text)].map((text) => text.trim()).filter(Boolean);
}

const rounded = (value: number) => String(Math.round(value * 100) / 100);

function bars(chances: DiceChances["chances"]): HTMLElement {
  let below = 0;
  const usual = chances.filter(([, chance]) => {
    below += chance;
    return below > TAIL && below - chance < 1 - TAIL;
  });
  const size = Math.ceil(usual.length / MOST_BARS);
  const shares = Array.from({ length: Math.ceil(usual.length / size) }, (_, bar) =>
    usual.slice(bar * size, (bar + 1) * size).reduce((sum, [, chance]) => sum + chance, 0),
  );
  const [tallest, width] = [Math.max(...shares), WIDTH / shares.length];
  const bar = (share: number, place: number) => {
    const height = (HEIGHT * share) / tallest;
    return svg("rect", { x: place * width, y: HEIGHT - height, width: width - 1, height });
  };
  const ends = [usual[0], usual.at(-1)].map((end) => h("span", {}, rounded(end?.[0] ?? 0)));
  const chart = svg("svg", { width: WIDTH, height: HEIGHT, "aria-hidden": "true" }, shares.map(bar));
  return h("div", {}, chart, h("div", { class: "ends" }, ends));
}

function card({ formula, mean, chances }: DiceChances & { formula: string }): HTMLElement {
  const [least = 0, most = 0] = [chances[0]?.[0], chances.at(-1)?.[0]];
  const isATest = chances.length === 2 && least === 0 && most === 1;
  const summary = isATest
    ? `is true ${percent(exact(mean))} of the time`
    : `has a mean of ${rounded(mean)}, from ${rounded(least)} to ${rounded(most)}`;
  const fighters = /\b(my|their)\./.test(formula) && ", for you as the first bout begins";
  return h(
    "div",
    { class: "chances" },
    h("p", {}, h("code", {}, formula), ` ${summary}`, fighters, "."),
    !isATest && bars(chances),
  );
}

export function chancesOnHover(until: AbortSignal) {
  const solver = new Solver<typeof jobs>();
  until.addEventListener("abort", () => solver.close());
  return hoverTooltip(async ({ state: { doc } }, position) => {
    const line = doc.lineAt(position);
    const { quotes, table, style } = walk(doc.sliceString(0, position));
    if (!quotes || style === "comment" || table.startsWith("wording")) return null;
    const { rules, about } = verdictOn(doc.toString());
    const question = { formulas: formulasAt(line.text, position - line.from), rules: about && rules };
    const found = await solver.ask("dice", question).catch(() => undefined);
    return found ? { pos: position, above: true, create: () => ({ dom: card(found) }) } : null;
  });
}
