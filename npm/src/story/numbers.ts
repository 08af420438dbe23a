// ink's numbers: whole ones of 32 bits that wrap round, and fractions of single precision. inkjs uses JavaScript's.
import { invalid } from "../error.js";

/** As much of inkjs's values and operators as is needed here. It exports none of their classes. */
export interface InkValue {
  valueType: number;
  value: unknown;
  Cast(type: number): InkValue;
}

export interface Operator {
  name: string;
  numberOfParameters: number;
  Call(operands: InkValue[]): InkValue;
}

/** From inkjs's `ValueType`, in which `true` and `false` come before these, and all else after. */
const WHOLE = 0;
const FRACTION = 1;
const LEAST = -(2 ** 31);
const MOST = 2 ** 31 - 1;

type Sum = (x: number, y: number) => number;

function divisor(x: number, y: number): number {
  if (y === 0) throw invalid("the story divides a whole number by zero");
  if (x === LEAST && y === -1) throw invalid(`the story divides ${x} by ${y}`);
  return y;
}

const SUMS: Record<string, Sum> = {
  "+": (x, y) => x + y,
  "-": (x, y) => x - y,
  "*": (x, y) => x * y,
  "/": (x, y) => x / y,
  "%": (x, y) => x % y,
  _: (x) => -x,
  MIN: Math.min,
  MAX: Math.max,
  POW: (x, y) => Math.fround(x) ** Math.fround(y),
  FLOOR: Math.floor,
  CEILING: Math.ceil,
  INT: (x) => Math.min(Math.max(x, LEAST), MOST),
  FLOAT: (x) => x,
};
const WHOLE_SUMS: Record<string, Sum> = {
  ...SUMS,
  "*": Math.imul,
  "/": (x, y) => x / divisor(x, y),
  "%": (x, y) => x % divisor(x, y),
};
/** Any other result has the type of its operands. */
const RESULTS: Record<string, number> = { POW: FRACTION, INT: WHOLE, FLOAT: FRACTION };

/** The nearest fraction of single precision, in the fewest digits that name it, which is how it is printed. */
function single(number: number): number {
  const exact = Math.fround(number);
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(exact.toPrecision(digits));
    if (Math.fround(short) === exact) return short;
  }
  return Number(exact.toPrecision(9));
}

/** A new value, made from `sample` for want of its class. */
function made(sample: InkValue, type: number, number: number): InkValue {
  const Class = sample.Cast(type).constructor as new () => InkValue;
  return Object.assign(new Class(), { value: type === WHOLE ? number | 0 : single(number) });
}

/** `value`, with a number in it rounded to one that ink can hold. */
export function fitted(value: InkValue): InkValue {
  const number = value.value as number;
  const fits = value.valueType === WHOLE ? number === (number | 0) : value.valueType !== FRACTION;
  return fits ? value : made(value, FRACTION, number);
}

export function calculate(operator: Operator, operands: InkValue[]): InkValue {
  const [sample] = operands;
  const type = Math.max(WHOLE, ...operands.map((operand) => operand.valueType));
  // The nothing that a function may return has no type, and inkjs explains that.
  if (!sample || !(type <= FRACTION)) return operator.Call(operands);
  const numbers = operands.map(({ value }) => (type === WHOLE ? Number(value) : Math.fround(Number(value))));
  const sum = (type === WHOLE ? WHOLE_SUMS : SUMS)[operator.name];
  if (!sum) return operator.Call(numbers.map((number) => made(sample, type, number)));
  return made(sample, RESULTS[operator.name] ?? type, sum(numbers[0] ?? 0, numbers[1] ?? 0));
}

/**
 * Reads a story or a state. inkjs's own reader takes `-2.0` for damage, and in Safari `1.05` too. To keep `2.0` from
 * becoming a whole number, it is moved by less than single precision can tell.
 */
export function parseInk(json: string): Record<string, unknown> {
  const nudged = (token: string) => String(Number(token) * (1 + 2 ** -40) || Number.MIN_VALUE);
  const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi;
  return JSON.parse(json.replace(tokens, (token) => (/^-?\d+\.0+$/.test(token) ? nudged(token) : token)));
}

/** What inkjs writes JSON with. */
interface Writer {
  WriteFloat(value: unknown): void;
  toString(): string;
}

/** Makes `writer` write `2.0` for a fraction, where it would write `2` and so change its type. */
export function keepFractions(writer: Writer): void {
  const [write, finish] = [writer.WriteFloat.bind(writer), writer.toString.bind(writer)];
  writer.WriteFloat = (value) => {
    const number = single(Number(value));
    if (!Number.isSafeInteger(number)) return write(number);
    write({ valueOf: () => number, toJSON: () => ({ "whole fraction": number }) });
  };
  writer.toString = () => finish().replace(/\{"whole fraction":(-?\d+)\}/g, "$1.0");
}
