/** Chances as text. Only a `Chance` can be printed, so a figure of the solver's cannot leave its bound behind. */

/** A chance as far as it is proved. */
export interface Chance {
  low: number;
  high: number;
}

/** Closer than this to 0 or 1 is the solver's rounding. */
const CERTAINTY = 1e-9;

/** A figure of the solver's. The truth is at most `bound` above it. */
export const proved = (figure: number, bound: number): Chance => ({ low: figure, high: Math.min(1, figure + bound) });

/** A share that no solver worked out, such as a part of a bar or a mark on an axis. */
export const exact = (share: number): Chance => ({ low: share, high: share });

/** Whether one figure with so many decimals of a percentage is true of it. */
export const isProved = ({ low, high }: Chance, digits = 1) => 100 * (high - low) < 0.5 / 10 ** digits;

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

/** Out of 100, for a small cell: `93`, or `6–100` if the bounds do not meet. */
export const hundredths = (chance: Chance, digits = 0) => ends(chance, digits).join("–");

/** Such as `93.1%`, or `6.3% to 100.0%` if the bounds do not meet. */
export const percent = (chance: Chance, digits = 1) => `${ends(chance, digits).join("% to ")}%`;
