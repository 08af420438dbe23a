// Each text that a compiled story may put together, through its conditions, variables, parameters and functions.
// The order of events is ignored: a variable may hold anything that is ever put in it.
import { type Instruction, type Program, parametersOf } from "./program.js";
import { UNKNOWN } from "./tree.js";

export interface Text {
  /** With `UNKNOWN` for whatever only the running story knows. */
  text: string;
  /** The string that it takes from elsewhere, if any, and where that is written. */
  origin?: { words: string; at: Instruction };
  /** Whether it comes through a variable or a function, which may never give it at that moment. */
  isIndirect?: boolean;
  /** Whether it may well never be printed: it joins values that may never meet, or has one that is not yet set. */
  isDoubtful?: boolean;
}

type Expression =
  | { kind: "string"; start: Instruction }
  | { kind: "variable"; name: string; at: Instruction; isReference?: boolean }
  | { kind: "call"; flow: Instruction }
  | { kind: "sum"; left: Expression; right: Expression }
  | { kind: "known"; texts: Text[] };

const MOST_VARIANTS = 500;
const ANYTHING: Text[] = [{ text: UNKNOWN }];
const OPAQUE: Expression = { kind: "known", texts: ANYTHING };
/** The instructions that leave a value that is no text, by how many values they take. */
const OPERATORS = [
  "value void choiceCnt turn visit CNT? ^-> du",
  "_ ! FLOOR CEILING INT FLOAT LIST_MIN LIST_MAX LIST_ALL LIST_COUNT LIST_VALUE LIST_INVERT turns readc srnd lrnd",
  "- / * % == > < >= <= != && || MIN MAX POW ? !? L^ rnd seq listInt",
  "range",
];
const ARITY = new Map(OPERATORS.flatMap((ops, count) => ops.split(" ").map((op) => [op, count] as const)));

const itemName = (name: string) => name.replace(/.*\./, "");

function distinct(texts: Text[]): Text[] {
  const all = [...new Map(texts.map((each) => [`${each.origin?.at.path}:${each.text}`, each])).values()];
  return all.length > MOST_VARIANTS ? ANYTHING : all;
}

function joined(starts: Text[], ends: Text[]): Text[] {
  const varies = (texts: Text[]) => texts.some(({ text, isIndirect }) => isIndirect && text !== texts[0]?.text);
  const isDoubtful = varies(starts) && varies(ends);
  return starts.flatMap((start) =>
    (starts.length * ends.length > MOST_VARIANTS ? ANYTHING : ends).map((end) => ({
      text: (start.text + end.text).replace(UNKNOWN + UNKNOWN, UNKNOWN),
      origin: start.origin ?? end.origin,
      isIndirect: start.isIndirect || end.isIndirect,
      isDoubtful: isDoubtful || start.isDoubtful || end.isDoubtful,
    })),
  );
}

export class Texts {
  /** What each `out` prints, and what each `~ret` returns. */
  readonly #operands = new Map<Instruction, Expression>();
  /** For the start of each string, its end. */
  readonly #stringEnds = new Map<Instruction, Instruction>();
  /** All that is put in each variable, by its key. */
  readonly #sources = new Map<string, Expression[]>();
  readonly #returns = new Map<string, Expression[]>();
  readonly #locals: Set<string>;
  readonly #cache = new Map<unknown, Text[]>();

  constructor(private readonly program: Program) {
    const declared = program.instructions.filter(({ op, fields }) => op === "temp=" && !fields.re);
    this.#locals = new Set(declared.map(({ knot, word }) => `${knot}.${word}`));
    for (const { parts } of program.instructions) this.#trace(parts);
  }

  /** Each text of the tag that `start` begins. */
  tagAt(start: Instruction): Text[] {
    return start.op === "tag" ? [{ text: start.word }] : this.#printed(start.next, false);
  }

  /** Each text from `start` to the end of its line, if `pattern` is in what `start` itself prints. */
  lineWith(pattern: RegExp, start: Instruction): Text[] {
    const own = start.op === "out" ? this.#valuesOf(this.#operands.get(start) ?? OPAQUE) : [{ text: start.word }];
    return own.some(({ text }) => pattern.test(text)) ? this.#printed(start, true) : [];
  }

  #keyOf(name: string, { knot }: Instruction): string {
    return this.#locals.has(`${knot}.${name}`) ? `${knot}.${name}` : name;
  }

  #assign(name: string, at: Instruction, value: Expression): void {
    listIn(this.#sources, this.#keyOf(name, at)).push(value);
  }

  /** Runs one container's instructions on a stack of expressions. An expression never spans two containers. */
  #trace(parts: Instruction[]): void {
    const [stack, strings] = [[] as Expression[], [] as { start: Instruction; depth: number }[]];
    const pop = () => stack.pop() ?? OPAQUE;
    const parameters = parametersOf(parts[0]?.parent);
    for (const at of parts.slice(parameters.length)) {
      const { op, word, fields } = at;
      if (op === "str") strings.push({ start: at, depth: stack.length });
      else if (op === "/str") {
        const { start, depth } = strings.pop() ?? { start: at, depth: 0 };
        this.#stringEnds.set(start, at);
        stack.splice(depth, stack.length, { kind: "string", start });
      } else if (op === "VAR?" || op === "^var") {
        stack.push({ kind: "variable", name: word, at, isReference: op === "^var" });
      } else if (op === "list") {
        const names = Object.keys(Object(fields.list)).map(itemName);
        stack.push({ kind: "known", texts: names.map((text) => ({ text, origin: { words: text, at } })) });
      } else if (op === "+") stack.push({ kind: "sum", right: pop(), left: pop() });
      else if (op === "VAR=" || op === "temp=") this.#assign(word, at, pop());
      else if (op === "out") this.#operands.set(at, pop());
      else if (op === "~ret") listIn(this.#returns, at.knot).push(pop());
      else if (["->", "->t->", "f()", "x()"].includes(op)) this.#call(at, stack);
      else if (ARITY.has(op)) stack.splice(Math.max(0, stack.length - (ARITY.get(op) ?? 0)), stack.length, OPAQUE);
      // A knot whose address is passed about may be given anything.
      const passed = op === "^->" ? parametersOf(this.program.targetOf(at)) : [];
      for (const parameter of passed) this.#assign(parameter.word, parameter, OPAQUE);
    }
  }

  #call(at: Instruction, stack: Expression[]): void {
    const flow = this.program.targetOf(at);
    for (const parameter of parametersOf(flow)) {
      const given = stack.pop() ?? OPAQUE;
      this.#assign(parameter.word, parameter, given);
      if (given.kind === "variable" && given.isReference) {
        this.#assign(given.name, given.at, { kind: "variable", name: parameter.word, at: parameter });
      }
    }
    // The externals of lanista.ink are answered by the engine, and any other by its fallback.
    const isEngine = at.op === "x()" && at.word.startsWith("lanista_");
    if (at.op.endsWith("()")) stack.push(flow && !isEngine ? { kind: "call", flow } : OPAQUE);
  }

  /** What is built from itself, as by `name += "x"`, is unknown. */
  #once(key: unknown, work: () => Text[]): Text[] {
    if (!this.#cache.has(key)) {
      this.#cache.set(key, ANYTHING);
      this.#cache.set(key, distinct(work()));
    }
    return this.#cache.get(key) ?? ANYTHING;
  }

  #valuesOf(expression: Expression): Text[] {
    if (expression.kind === "known") return expression.texts;
    if (expression.kind === "string") {
      const at = expression.start;
      const own = (each: Text) => ({ ...each, origin: each.origin ?? { words: each.text, at } });
      return this.#printed(at.next, false).map(own);
    }
    if (expression.kind === "sum") {
      const [left, right] = [this.#valuesOf(expression.left), this.#valuesOf(expression.right)];
      // To add to a number or a list is not to join texts.
      const isString = ({ origin }: Text) => origin?.at.op === "str";
      return [...left, ...right].some(isString) ? joined(left, right) : ANYTHING;
    }
    const isCall = expression.kind === "call";
    return this.#once(isCall ? `${expression.flow.path}()` : this.#keyOf(expression.name, expression.at), () => {
      const values = isCall ? this.#resultsOf(expression.flow) : this.#heldBy(expression);
      // A variable often starts as "", and is set before it is used.
      return values.map((each) => ({ ...each, isIndirect: true, isDoubtful: each.isDoubtful || !each.text }));
    });
  }

  /** A function returns its text, or else prints it. */
  #resultsOf(flow: Instruction): Text[] {
    const returned = this.#returns.get(flow.knot)?.flatMap((each) => this.#valuesOf(each)) ?? [];
    const printed = () => this.#printed(flow, false).map((each) => ({ ...each, text: each.text.trim() }));
    return returned.length > 0 ? returned : printed();
  }

  /** Variables that are copied into one another are followed first, so that a circle of them is no unknown. */
  #heldBy(variable: Expression): Text[] {
    const [pending, seen, texts] = [[variable], new Set<string>(), [] as Text[]];
    for (const each of pending) {
      if (each.kind !== "variable") texts.push(...this.#valuesOf(each));
      else if (!seen.has(this.#keyOf(each.name, each.at))) {
        const key = this.#keyOf(each.name, each.at);
        seen.add(key);
        pending.push(...(this.#sources.get(key) ?? []));
        // An item of a list is read as a variable that nothing sets.
        const text = this.#locals.has(key) ? UNKNOWN : itemName(each.name);
        if (!this.#sources.has(key)) texts.push({ text, origin: { words: text, at: each.at } });
      }
    }
    return texts;
  }

  /** From `start` to the end of the tag, string or function that it is in, or else of its line. */
  #printed(start: Instruction | undefined, isLine: boolean): Text[] {
    return this.#once(`${isLine} ${start?.path}`, () => {
      let texts: Text[] = [{ text: "" }];
      for (let at = start; at && at.op !== "/#" && at.op !== "/str" && !(isLine && at.word === "\n"); ) {
        if (at.op === "text") texts = joined(texts, [{ text: at.word }]);
        if (at.op === "out") texts = joined(texts, this.#valuesOf(this.#operands.get(at) ?? OPAQUE));
        const ways = this.program.successorsOf(this.#stringEnds.get(at) ?? at);
        // A divert may close a loop, so what follows it is worked out once.
        if (at.op === "->" && ways.length > 0) {
          const rest = ways.flatMap((way) => this.#printed(way, isLine));
          return joined(texts, distinct(rest));
        }
        at = ways[0];
      }
      return texts;
    });
  }
}

function listIn<T>(lists: Map<string, T[]>, key: string): T[] {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  return list;
}
