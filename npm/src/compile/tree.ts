// What can be learnt from the tree that inkjs parses, without running the story.

/** As much of inkjs's parsed objects as is read here. Which fields a node has depends on its `typeName`. */
export interface Node {
  typeName: string;
  content: Node[] | null;
  parent: Node | null;
  debugMetadata: { fileName: string | null; startLineNumber: number; endLineNumber: number } | null;
  name?: string | null;
  text?: string;
  value?: unknown;
  isStart?: boolean;
  opName?: string;
  /** The arguments of a divert, or the parameters of a knot, stitch or function. */
  args?: (Node & { identifier?: { name: string } })[] | null;
  target?: { dotSeparatedComponents: string } | null;
  targetContent?: Node | null;
  variableName?: string;
  constantName?: string;
  isListItemReference?: boolean;
  expression?: Node | null;
  initialCondition?: Node | null;
  ownExpression?: Node | null;
}

/** A text that an expression may have, and where it is written. */
export interface Literal {
  text: string;
  node: Node;
  /** Whether it comes through a variable, which may never hold it at that moment. */
  isIndirect: boolean;
}

/** In a text, it stands for whatever only the running story knows. */
export const UNKNOWN = "\0";
const MOST_VARIANTS = 100;

const childrenOf = (node: Node) => node.content ?? [];
const isFlow = (node: Node) => ["Story", "Knot", "Stitch", "Function"].includes(node.typeName);

function gather(node: Node, nodes: Node[]): Node[] {
  nodes.push(node);
  for (const child of childrenOf(node)) gather(child, nodes);
  return nodes;
}

function flowOf({ parent }: Node): Node | undefined {
  return parent && !isFlow(parent) ? flowOf(parent) : (parent ?? undefined);
}

/** Each text that these nodes may print, one after another. */
function printed(nodes: Node[]): string[] {
  const variants = (node: Node): string[] => {
    const parts = childrenOf(node);
    if (node.typeName === "Text") return [node.text ?? ""];
    if (node.typeName === "Tag") return [""];
    if (["ContentList", "Weave"].includes(node.typeName)) return printed(parts);
    if (node.typeName === "Sequence") return parts.flatMap(variants);
    if (node.typeName !== "Conditional") return [UNKNOWN];
    const branches = parts.filter(({ typeName }) => typeName === "ConditionalSingleBranch");
    const texts = branches.flatMap((branch) =>
      printed(childrenOf(branch).filter((part) => part !== branch.ownExpression)),
    );
    return branches.length > 1 ? texts : [...texts, ""];
  };
  let texts = [""];
  for (const node of nodes) {
    const ends = variants(node);
    const many = texts.length * ends.length > MOST_VARIANTS;
    texts = texts.flatMap((start) => (many ? [UNKNOWN] : ends).map((end) => start + end));
  }
  return texts;
}

export class Tree {
  readonly nodes: Node[];
  /** All that gives a variable or a constant a value, by its name. */
  readonly #assignments = new Map<string, Node[]>();
  readonly #diverts: Node[];

  /** `isWanted` leaves out knots that are not the author's. */
  constructor(root: Node, isWanted: (node: Node) => boolean) {
    this.nodes = childrenOf(root)
      .filter(isWanted)
      .flatMap((node) => gather(node, []));
    this.#diverts = this.nodes.filter(({ typeName }) => typeName === "Divert");
    for (const node of this.nodes) {
      const name = node.variableName ?? node.constantName;
      if (name) this.#assignments.set(name, [...(this.#assignments.get(name) ?? []), node]);
    }
  }

  /** Every call of a function, and every divert. */
  calls(): { name: string; given: Node[]; node: Node }[] {
    return this.#diverts.map((node) => ({
      name: node.target?.dotSeparatedComponents ?? "",
      given: node.args ?? [],
      node,
    }));
  }

  /** Each text that a tag may have. */
  tags(): Literal[] {
    const siblings = (node: Node): Node[] => {
      const all = node.parent ? childrenOf(node.parent) : [];
      const later = all.slice(all.indexOf(node) + 1);
      // A second tag on a line starts in a list, with the end of the first.
      return later.length === 0 && node.parent?.typeName === "ContentList" ? siblings(node.parent) : later;
    };
    const isEnd = (node: Node) =>
      node.typeName === "Tag" || node.text === "\n" || childrenOf(node)[0]?.typeName === "Tag";
    return this.nodes
      .filter((node) => node.typeName === "Tag" && node.isStart)
      .flatMap((node) => {
        const later = siblings(node);
        const end = later.findIndex(isEnd);
        return printed(end < 0 ? later : later.slice(0, end)).map((text) => ({ text, node, isIndirect: false }));
      });
  }

  /** Each line of prose that may have markup in it. */
  lines(): Literal[] {
    return this.nodes.flatMap((node) => {
      if (node.typeName !== "Text" || !node.text?.includes("<") || !node.parent) return [];
      // An element's attributes may be put together from what follows.
      const later = childrenOf(node.parent).slice(childrenOf(node.parent).indexOf(node));
      const end = later.findIndex(({ text, typeName }) => text === "\n" || typeName === "Tag");
      return printed(end < 0 ? later : later.slice(0, end)).map((text) => ({ text, node, isIndirect: false }));
    });
  }

  /** Each text that is compared with what the function `name` returns. */
  comparedWith(name: string): Literal[] {
    const isCall = (node?: Node | null) => node?.typeName === "FunctionCall" && node.name === name;
    const others = this.nodes.flatMap((node) => {
      if (["==", "!="].includes(node.opName ?? "") && childrenOf(node).some(isCall)) return childrenOf(node);
      return isCall(node.initialCondition) ? childrenOf(node).flatMap((branch) => branch.ownExpression ?? []) : [];
    });
    return others.flatMap((node) => this.valuesOf(node)).filter(({ text }) => !text.includes(UNKNOWN));
  }

  /** What an expression may be, as far as the story spells it out: through constants, variables and parameters. */
  valuesOf(node: Node, seen = new Set<Node>(), isIndirect = false): Literal[] {
    if (seen.has(node)) return [];
    seen.add(node);
    const literal = (text: string) => ({ text, node, isIndirect });
    if (node.typeName === "String") return printed(childrenOf(node)).map(literal);
    if (node.typeName === "Number") return [literal(String(node.value))];
    if (node.typeName !== "ref" || !node.name) return [literal(UNKNOWN)];
    if (node.isListItemReference) return [literal(node.name.replace(/.*\./, ""))];
    const [flow, assignments] = [flowOf(node), this.#assignments.get(node.name) ?? []];
    const isGlobal = assignments.some(({ typeName }) => ["VAR", "CONST", "LIST"].includes(typeName));
    const place = flow?.args?.findIndex(({ identifier }) => identifier?.name === node.name) ?? -1;
    const passed = this.#diverts.flatMap((call) => (call.targetContent === flow && call.args?.[place]) || []);
    const assigned = assignments.filter((assignment) => isGlobal || flowOf(assignment) === flow);
    const sources = [...passed, ...assigned.map((assignment) => assignment.expression ?? assignment)];
    const isConstant = assignments[0]?.typeName === "CONST";
    const values = sources.flatMap((source) => this.valuesOf(source, seen, isIndirect || !isConstant));
    return sources.length > 0 ? values : [literal(UNKNOWN)];
  }
}
