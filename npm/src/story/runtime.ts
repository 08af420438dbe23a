import { Story } from "inkjs";
import { invalid, LanistaError, messageOf } from "../error.js";
import type { Whole } from "../index.js";
import type { InkStory } from "../ink.js";
import { Allowance } from "./allowance.js";
import { Unsolved } from "./foresight.js";
import { calculate, fitted, type InkValue, keepFractions, type Operator, parseInk } from "./numbers.js";

type Instruction = Parameters<Story["PerformLogicAndFlowControl"]>[0];
type Pointer = Story["state"]["currentPointer"];

/** inkjs's `ErrorType.Error`, which it does not export. The others are warnings. */
const INK_ERROR = 2;
/** As many as inkjs picks from. */
const INK_SEEDS = 100n;
const SLICE_MS = 1;

const isOperator = (instruction: object): instruction is Operator => "numberOfParameters" in instruction;
const isReference = (value: object): value is { variableName: string; contextIndex: number } => "contextIndex" in value;

/** An assignment gives an empty list new origins. They must not reach its other holders, of which a save knows nothing. */
function unshared(value: InkValue): InkValue {
  const isEmptyList = value.value instanceof Map && value.value.size === 0;
  return isEmptyList ? Reflect.construct(value.constructor, [value.value]) : value;
}

/** inkjs starts its message with a path in the compiled story, which means nothing to an author or a reader. */
function faultOf(message: string): LanistaError {
  return invalid(`the story has a fault: ${message.replace(/^RUNTIME ERROR: (\(.*?\): )?/, "")}`);
}

/** inkjs, with ink's own arithmetic and with limits. Its constructor already takes steps, so it has no set fields. */
class Interpreter extends Story {
  declare allowance: Allowance | undefined;
  /** The latest step, and the calls that were under way. inkjs forgets both when it meets a fault. */
  declare latest: { pointer: Pointer; frames: { currentPointer: Pointer }[] } | undefined;
  /** A call that has yet to be answered. Until then the story stands still, with a stand-in on top of its stack. */
  declare unanswered: (() => unknown) | undefined;

  renewAllowance(): Allowance {
    this.allowance = new Allowance(() => {
      const knot = this.state.currentPathString?.split(".")[0];
      return knot && !/^(\d|lanista_)/.test(knot) ? knot : undefined;
    });
    return this.allowance;
  }

  override Step(): void {
    if (this.unanswered) return;
    const allowance = this.allowance ?? this.renewAllowance();
    const { callStack, evaluationStack } = this.state;
    const threads = callStack._threadCounter;
    const pointer = this.state.currentPointer;
    if (!pointer.isNull) this.latest = { pointer, frames: callStack.elements };
    allowance.step();
    super.Step();
    // A thread or a choice keeps a copy of every call that is under way.
    if (callStack._threadCounter > threads) allowance.spend("frames", callStack.depth);
    allowance.hold("frames", callStack.depth);
    const stack = evaluationStack as object[] as InkValue[];
    const top = stack.pop();
    if (top) stack.push(unshared(fitted(top)));
    if (typeof top?.value === "string") allowance.hold("characters", top.value.length);
  }

  override PerformLogicAndFlowControl(instruction: Instruction): boolean {
    if (instruction && isOperator(instruction)) {
      const operands = this.state.PopEvaluationStack(instruction.numberOfParameters) as object[] as InkValue[];
      this.state.PushEvaluationStack(calculate(instruction, operands) as object as Instruction);
      return true;
    }
    if (instruction && isReference(instruction)) this.declareIfMissing(instruction.variableName);
    const performed = super.PerformLogicAndFlowControl(instruction);
    if (instruction && "isNewDeclaration" in instruction && "variableName" in instruction) {
      this.refuseOwnReference(String(instruction.variableName));
    }
    return performed;
  }

  /** ink takes a variable whose declaration was passed over for 0, but inkjs fails at a reference to one. */
  private declareIfMissing(name: string): void {
    if (this.variablesState.GetRawVariableWithName(name, -1)) return;
    this.state.PassArgumentsToEvaluationStack([0]);
    this.state.callStack.SetTemporaryVariable(name, this.state.PopEvaluationStack(), true);
  }

  /** inkjs would follow a reference to itself for ever, within one step. */
  private refuseOwnReference(name: string): void {
    const { callStack } = this.state;
    const value = callStack.currentElement.temporaryVariables.get(name);
    if (!value || !isReference(value)) return;
    if (value.variableName !== name || value.contextIndex !== callStack.depth) return;
    throw invalid("a `ref` parameter is given a variable of its own name, and so stands for itself", "rename one");
  }
}

/** A compiled story that runs as ink's reference runtime would run it, and as the terminal does. */
export class Runtime implements InkStory {
  readonly #story: Interpreter;
  readonly #source: string;

  constructor(source: string) {
    if (!/^\s*\{\s*"/.test(source) || !source.includes('"inkVersion"')) {
      throw invalid("this is not a compiled ink story", "in Inky use File > Export to JSON, and give that file");
    }
    try {
      this.#story = new Interpreter(parseInk(source));
    } catch (error) {
      const cause = error instanceof LanistaError ? error.reason : messageOf(error);
      throw invalid(`the compiled story is damaged: ${cause.slice(0, 200)}`, "compile it again");
    }
    this.#source = source;
    this.#story.allowExternalFunctionFallbacks = true;
    this.#story.onError = (message, type) => {
      if (type === INK_ERROR) throw faultOf(message);
    };
    // inkjs saves no variable that equals its first value, though an emptied list may now have other origins.
    this.#story.variablesState.RuntimeObjectsEqual = () => false;
  }

  readonly state = {
    ToJson: (): string => {
      const { state } = this.#story;
      const WriteJson: typeof state.WriteJson = (writer) => {
        keepFractions(writer);
        return state.WriteJson(writer);
      };
      return state.ToJson.call({ WriteJson });
    },
    LoadJson: (json: string): void => {
      const saved = parseInk(json);
      const { state, variablesState } = this.#story;
      for (const [name, value] of Object.entries(Object(saved.variablesState))) {
        // The terminal's first release saved no origins. Those that the list was declared with are the best guess.
        const declared = variablesState.$(name);
        if (declared instanceof Map && "originNames" in declared) Object(value).origins ??= declared.originNames;
      }
      state.LoadJsonObj(saved);
    },
  };

  get currentTags(): string[] | null {
    return this.#story.currentTags;
  }

  get canContinue(): boolean {
    return this.#story.canContinue;
  }

  get choices(): { text: string; tags: string[]; path: string }[] {
    return this.#story.currentChoices.map(({ text, tags, sourcePath }) => ({
      text,
      tags: tags ?? [],
      path: sourcePath,
    }));
  }

  variable(name: string): unknown {
    return this.#story.variablesState.$(name);
  }

  /** The path in the compiled story of its latest step, and then of each call that led there, the last first. */
  get paths(): string[] {
    const { pointer, frames = [] } = this.#story.latest ?? {};
    const callers = frames.slice(0, -1).map(({ currentPointer }) => currentPointer);
    return [pointer, ...callers.reverse()].flatMap((each) => each?.path?.toString() ?? []);
  }

  /** The paths of what the latest line is made of, the last first. ink's steps have gone on past that line. */
  get linePaths(): string[] {
    const written = this.#story.state.outputStream.filter((part) => part.parent && `${part}`.trim());
    return written.map(({ path }) => path.toString()).reverse();
  }

  /** The tags at the top of the story. */
  get globalTags(): string[] {
    try {
      return this.#story.globalTags ?? [];
    } catch {
      // inkjs refuses them all if the first line has a tag that is put together.
      const top = /^\s*\{[^[]*\[+((?:"#",\s*"\^(?:[^"\\]|\\.)*",\s*"\/#",\s*)*)/.exec(this.#source)?.[1] ?? "";
      return (JSON.parse(`[${top}""]`) as string[]).flatMap((part) => (part.startsWith("^") ? part.slice(1) : []));
    }
  }

  /** The value of a tag such as `# title: The Bridge` at the top of the story. */
  tagged(name: string): string | undefined {
    const tag = this.globalTags.find((tag) => tag.toLowerCase().startsWith(`${name}:`));
    return tag?.slice(name.length + 1).trim() || undefined;
  }

  /** If a call throws `Unsolved` then so does this, and next time it goes on from that call. */
  Continue(): string | null {
    const story = this.#story;
    if (!story.unanswered) story.allowance?.spend("lines", 1);
    do {
      if (story.unanswered) {
        const answer = story.unanswered();
        story.unanswered = undefined;
        story.state.PopEvaluationStack();
        story.state.PassArgumentsToEvaluationStack([answer]);
      }
      // Only when it runs by slices of time can inkjs stop in the middle of a line.
      story.ContinueAsync(SLICE_MS);
    } while (!story.asyncContinueComplete);
    return story.currentText;
  }

  BindExternalFunctionGeneral(name: string, call: (values: unknown[]) => unknown, lookaheadSafe?: boolean): void {
    const answer = (values: unknown[]) => {
      try {
        return call(values);
      } catch (error) {
        if (!(error instanceof Unsolved)) throw error;
        this.#story.unanswered = () => call(values);
        return 0;
      }
    };
    this.#story.BindExternalFunctionGeneral(name, answer, lookaheadSafe);
  }

  /** Makes it go the same way each time, in ink's own `RANDOM` and shuffles too. */
  makeRepeatable(seed: Whole): void {
    this.#story.state.storySeed = Number(BigInt(seed) % INK_SEEDS);
  }

  choose(index: number): void {
    this.#story.ChooseChoiceIndex(index);
  }

  /** To be called whenever the reader has acted. */
  renewLimits(): void {
    this.#story.renewAllowance();
  }
}
