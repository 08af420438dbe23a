import type { NumbersGame } from "lanista";
import { type Child, h, note, scroller } from "../shell/dom.ts";

const MOST_COLUMNS = 26n;
/** A short period is repeated along the row, up to this width, if there would be more rows than is comfortable. */
const COMFORTABLE = { columns: 10n, rows: 12n };
const MOST_ROWS = 30n;
/** Of a taller picture, this many rows are drawn at each end. */
const END_ROWS = 5n;
const LARGEST_DRAWN = 9999n;

const rowsFor = (goal: bigint, columns: bigint) => (goal + columns - 1n) / columns;
const between = (low: bigint, high: bigint) =>
  Array.from({ length: Number(high - low) + 1 }, (_, index) => low + BigInt(index));

function columnsFor(goal: bigint, period: bigint): bigint {
  let columns = period;
  while (rowsFor(goal, columns) > COMFORTABLE.rows && columns + period <= COMFORTABLE.columns) columns += period;
  return columns;
}

/** The numbers up to what is left, in rows of whole periods, so that the safe ones stand in columns. */
export function safePicture(game: NumbersGame): Child {
  const [goal, period] = [BigInt(game.view.goal), BigInt(game.view.safe.period)];
  if (period > MOST_COLUMNS) return note(`There is no picture: its rows of ${period} would be too wide to draw.`);
  if (goal > LARGEST_DRAWN) return note(`There is no picture: it shows goals only up to ${LARGEST_DRAWN}.`);

  const columns = columnsFor(goal, period);
  const rows = rowsFor(goal, columns);
  const whole = rows <= MOST_ROWS;
  const [lowTop, highBottom] = [END_ROWS * columns, (rows - END_ROWS) * columns + 1n];
  const [low, high] = whole ? [between(1n, goal), []] : [between(1n, lowTop), between(highBottom, goal)];
  const gap = whole ? "" : `${lowTop + 1n} to ${highBottom - 1n} are left out: the pattern goes on.`;

  const safe = new Set(game.safeNumbers(1, Number(goal)).map(BigInt));
  const isSafe = (number: bigint) => safe.has(number);
  const counter = (number: bigint) =>
    h("span", { class: `${isSafe(number) ? "safe" : ""} ${number === goal ? "here" : ""}` }, String(number));
  const label = `Safe numbers from 1 to ${goal}: ${[...low, ...high].filter(isSafe).join(", ") || "none"}. ${gap}`;
  const style = `--columns:${columns};--widest:${whole && rows > COMFORTABLE.rows ? 2 : 2.9}rem`;
  const grid = h("div", { class: "safe-numbers", style, role: "img", "aria-label": label.trim() });
  grid.classList.toggle("long", goal > 99n);
  grid.append(...low.map(counter), ...(whole ? [] : [h("p", {}, gap)]), ...high.map(counter));
  return [
    scroller("The safe numbers", grid),
    note(`The safe numbers come every ${period}, so they line up. The ringed one, ${goal}, is what is left now.`),
  ];
}
