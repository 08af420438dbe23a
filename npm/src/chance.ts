/** Chances as text. Only a `Chance` can be printed, so a figure of the solver's cannot leave its bound behind. */

/** A chance as far as it is known. */
export interface Chance {
  low: number;
  high: number;
  /** There for an estimate: half the width of its 95% interval. `low` and `high` are then both the figure. */
  margin?: number;
}

/** Closer than this to 0 or 1 is the solver's rounding. */
const CERTAINTY = 1e-9;

/** A figure of the solver's. The truth is at most `bound` above it, unless it is an estimate with this `margin`. */
export function known(figure: number, bound: number, margin?: number | null): Chance {
  return typeof margin === "number"
    ? { low: figure, high: figure, margin }
    : { low: figure, high: Math.min(1, figure + bound) };
}

/** One of the figures of an answer, with the bound or the margin that they share. */
export const knownIn = (answer: { error_bound: number; margin?: number | null }, figure: number) =>
  known(figure, answer.error_bound, answer.margin);

/** A share that no solver worked out, such as a part of a bar or a mark on an axis. */
export const exact = (share: number): Chance => ({ low: share, high: share });

/** Whether one figure with so many decimals of a percentage is true of it. */
export const isProved = ({ low, high, margin }: Chance, digits = 1) =>
  margin === undefined && 100 * (high - low) < 0.5 / 10 ** digits;

/** Whether it is shown as one figure, proved or estimated, and not as a range. */
export const isOneFigure = (chance: Chance, digits = 1) => chance.margin !== undefined || isProved(chance, digits);

/** Only what is certain or impossible is shown as 100 or 0. */
function rounded(share: number, digits: number): string {
  const [text, step] = [(share * 100).toFixed(digits), 10 ** -digits];
  if (Number(text) === 100 && share < 1 - CERTAINTY) return `>${(100 - step).toFixed(digits)}`;
  if (Number(text) === 0) return share > CERTAINTY ? `<${step.toFixed(digits)}` : (0).toFixed(digits);
  return text;
}

function ends(chance: Chance, digits: number): string[] {
  const [low, high] = [rounded(chance.low, digits), rounded(chance.high, digits)];
  return isProved(chance, digits) || low === high ? [low] : [low, high];
}

/** Out of 100, for a small cell: `93`, or `6–100` if the bounds do not meet, or `≈96` for an estimate. */
export function hundredths(chance: Chance, digits = 0): string {
  return chance.margin === undefined ? ends(chance, digits).join("–") : `≈${(100 * chance.low).toFixed(digits)}`;
}

/** A figure of an estimate whose own margin is not given. */
export const about = (figure: number, digits = 1) => `about ${(100 * figure).toFixed(digits)}%`;

/** Such as `93.1%`, or `6.3% to 100.0%` if the bounds do not meet, or `about 95.8% (± 0.3)`. */
export function percent(chance: Chance, digits = 1): string {
  if (chance.margin === undefined) return `${ends(chance, digits).join("% to ")}%`;
  // A margin is rounded up, so that it never claims more than is known.
  const points = Math.max(1, Math.ceil(100 * chance.margin * 10 ** digits - 1e-9)) / 10 ** digits;
  return `${about(chance.low, digits)} (±\u00a0${points.toFixed(digits)})`;
}
