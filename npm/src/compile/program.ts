// A compiled story as a graph of instructions, in the JSON format of ink's runtime. It needs no source, so it serves
// for a story that Inky compiled too.

/** One instruction. A container is one that does nothing, and leads to its first part. */
export interface Instruction {
  /** As ink's runtime names it, such as `bridge.0.12`. */
  path: string;
  /** A command such as `ev` or `->->`; an operator; the key that marks an object, such as `VAR?`; `text`; or `other`. */
  op: string;
  /** The text, the variable's name or the target's path. */
  word: string;
  /** An object's other keys. */
  fields: Record<string, unknown>;
  /** The knot or function that it is in, or "" at the top of the story. */
  knot: string;
  parent: Instruction | undefined;
  next: Instruction | undefined;
  /** Of a container: its parts in order, and the containers that are reached only by name. */
  parts: Instruction[];
  named: Map<string, Instruction>;
}

const OBJECT_KEYS = ["->", "->t->", "f()", "x()", "^->", "*", "VAR?", "VAR=", "temp=", "^var", "CNT?", "list", "#"];
const STOPS = ["end", "done", "->->", "~ret"];

function opOf(code: unknown): Pick<Instruction, "op" | "word" | "fields"> {
  if (code === "\n") return { op: "text", word: code, fields: {} };
  if (typeof code === "string") {
    return code.startsWith("^") ? { op: "text", word: code.slice(1), fields: {} } : { op: code, word: "", fields: {} };
  }
  if (Array.isArray(code)) return { op: "container", word: "", fields: {} };
  const fields: Record<string, unknown> = Object(code);
  const op = OBJECT_KEYS.find((key) => Object.hasOwn(fields, key));
  // A tag of ink 1.0 is one object, which must not be taken for the command that starts a later one.
  return op ? { op: op === "#" ? "tag" : op, word: String(fields[op]), fields } : { op: "value", word: "", fields: {} };
}

export class Program {
  readonly instructions: Instruction[] = [];
  readonly root: Instruction;

  constructor(json: string) {
    this.root = this.#read(JSON.parse(json).root, "", undefined, "");
    for (const container of this.instructions.filter(({ op }) => op === "container")) {
      // A container is listed before its parts, so its own `next` is still what follows it.
      const after = container.next;
      container.next = container.parts[0] ?? after;
      for (const [index, part] of container.parts.entries()) part.next = container.parts[index + 1] ?? after;
    }
  }

  /** Where a divert, a call or a choice leads, unless a variable decides that. */
  targetOf({ word, fields, parent }: Instruction): Instruction | undefined {
    if (fields.var) return undefined;
    const isRelative = word.startsWith(".^");
    let at = isRelative ? parent : this.root;
    for (const name of word.split(".").slice(isRelative ? 2 : 0)) {
      at = name === "^" ? at?.parent : /^\d+$/.test(name) ? at?.parts[Number(name)] : at?.named.get(name);
    }
    return at;
  }

  /** What may run straight after an instruction, leaving out whatever it calls or offers as a choice. */
  successorsOf(instruction: Instruction): Instruction[] {
    const { op, fields, next } = instruction;
    if (STOPS.includes(op)) return [];
    if (op === "thread") return [next, next?.next].filter((each) => each !== undefined);
    if (op !== "->") return next ? [next] : [];
    const canPass = fields.c && !isLastOfSequence(instruction);
    return [this.targetOf(instruction), canPass ? next : undefined].filter((each) => each !== undefined);
  }

  /** All that can run, by any choices and with any values. */
  reachable(): Set<Instruction> {
    const found = new Set([this.root, this.root.named.get("global decl") ?? this.root]);
    for (const instruction of found) {
      const leads = ["->t->", "f()", "x()", "^->", "*"].includes(instruction.op);
      for (const other of [...this.successorsOf(instruction), leads && this.targetOf(instruction)]) {
        if (other) found.add(other);
      }
    }
    return found;
  }

  #read(code: unknown, name: string, parent: Instruction | undefined, knot: string): Instruction {
    const path = parent?.path ? `${parent.path}.${name}` : name;
    const read: Instruction = { ...opOf(code), path, knot, parent, next: undefined, parts: [], named: new Map() };
    this.instructions.push(read);
    if (!Array.isArray(code)) return read;
    for (const [index, inner] of code.slice(0, -1).entries()) {
      const label: string | undefined = Array.isArray(inner) ? inner.at(-1)?.["#n"] : undefined;
      const part = this.#read(inner, label ?? String(index), read, knot);
      read.parts.push(part);
      if (label) read.named.set(label, part);
    }
    for (const [label, inner] of Object.entries(code.at(-1) ?? {})) {
      if (Array.isArray(inner)) read.named.set(label, this.#read(inner, label, read, parent ? knot : label));
    }
    return read;
  }
}

/** A sequence such as `{a|b}` tests for each of its branches `s0`, `s1` in turn, and always takes one. */
function isLastOfSequence({ word, parent }: Instruction): boolean {
  const number = /\.s(\d+)$/.exec(word)?.[1];
  return number !== undefined && !parent?.named.has(`s${Number(number) + 1}`);
}

/** The instructions that take a knot's or a function's arguments, the last argument first. */
export function parametersOf(flow: Instruction | undefined): Instruction[] {
  const parts = flow?.parts ?? [];
  const end = parts.findIndex(({ op }) => op !== "temp=");
  return end < 0 ? parts : parts.slice(0, end);
}
