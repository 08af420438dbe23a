import type { SafeNumbers } from "lanista";
import { type Child, h, note, scroller } from "../shell/dom.ts";

const MOST_COLUMNS = 26n;
const MOST_ROWS = 9n;
const LARGEST_DRAWN = 9999n;

/** The numbers up to `goal`, one period to a row, so that the safe ones stand in a column. Nothing, if they will not fit. */
export function safePicture(safe: SafeNumbers, goal: bigint): Child {
  const [first, width, period] = [BigInt(safe.first), BigInt(safe.width), BigInt(safe.period)];
  if (period > MOST_COLUMNS || goal > LARGEST_DRAWN) return [];
  const rows = (goal + period - 1n) / period;
  const lowest = rows > MOST_ROWS ? (rows - MOST_ROWS) * period + 1n : 1n;
  const numbers = Array.from({ length: Number(goal - lowest) + 1 }, (_, index) => lowest + BigInt(index));
  const isSafe = (number: bigint) => number >= first && (number - first) % period < width;
  const counter = (number: bigint) =>
    h("span", { class: `${isSafe(number) ? "safe" : ""} ${number === goal ? "here" : ""}` }, String(number));
  const label = `Safe numbers from ${lowest} to ${goal}: ${numbers.filter(isSafe).join(", ") || "none"}`;
  const grid = h("div", { class: "safe-numbers", style: `--columns:${period}`, role: "img", "aria-label": label });
  grid.append(...numbers.map(counter));
  return [
    scroller("The safe numbers", grid),
    note(`In rows of ${period}, the safe numbers line up. The ringed one, ${goal}, is what is left now.`),
  ];
}
