import { acceptCompletion, autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { worded } from "lanista/internal";
import { h } from "../../shell/dom.ts";
import { type Manner, spliceBetween } from "../project/history.ts";
import { theme } from "./theme.ts";

/** A place in a text, with lines and columns from 1. With no column it is the whole line. */
export interface Spot {
  line?: number | undefined;
  column?: number | undefined;
  length?: number | undefined;
}

export interface Flaw extends Spot {
  severity: "error" | "warning";
  text: string;
}

interface EditorOptions {
  label: string;
  /** What the history calls the text. By default, the label. */
  name?: string;
  text: string;
  language: Extension;
  completions: CompletionSource;
  /** The author has changed the text. `manner` is for the project's history, since an editor has none of its own. */
  changed(text: string, manner: Manner): void;
}

/** Keystrokes are one step of the history until a pause of this length. */
const PAUSE_MS = 700;
/** To lose this many characters at a stroke is no slip of typing, and is listed in the history. */
const PASSAGE = 200;

/** Marks a change that the project has already. */
const following = Annotation.define<true>();

/** The engine counts characters, and the editor counts halves of them. */
function span(text: Text, { line = 1, column, length = 1 }: Spot): { from: number; to: number } {
  const found = text.line(Math.min(Math.max(line, 1), text.lines));
  if (!column) return { from: found.to - found.text.trimStart().length, to: found.to };
  const after = (count: number) => found.from + [...found.text].slice(0, count).join("").length;
  return { from: after(column - 1), to: after(column - 1 + length) };
}

/** Left to type over coloured text, Chromium writes a style attribute, which a strict content security policy refuses. */
const typingOver = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

/** One file's editor. Tab leaves it, unless there is a completion to take. */
export class Editor {
  readonly element = h("div", { class: "editor" });
  readonly #view: EditorView;
  /** The time of the last keystroke, unless the cursor has been moved since. */
  #typedAt: number | undefined;

  constructor({ label, name = label, text, language, completions, changed }: EditorOptions, until: AbortSignal) {
    const extensions = [
      [lineNumbers(), highlightActiveLine(), highlightSpecialChars(), EditorView.lineWrapping, theme],
      [typingOver, language, indentUnit.of("    "), autocompletion({ override: [completions], icons: false })],
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => {
        const isOwn = update.transactions.some((each) => each.docChanged && !each.annotation(following));
        if (isOwn) changed(update.state.doc.toString(), this.#mannerOf(update, name));
        else if (update.selectionSet || update.docChanged) this.#typedAt = undefined;
      }),
    ];
    // In a shadow root CodeMirror needs no style element, which a strict content security policy would refuse.
    const root = this.element.attachShadow({ mode: "open" });
    this.#view = new EditorView({ state: EditorState.create({ doc: text, extensions }), root, parent: root });
    until.addEventListener("abort", () => this.#view.destroy());
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** The cursor's line, from 1. A cursor still at the very start has not been placed. */
  get cursorLine(): number | undefined {
    const { doc, selection } = this.#view.state;
    return selection.main.head === 0 ? undefined : doc.lineAt(selection.main.head).number;
  }

  #mannerOf({ changes, startState, transactions }: ViewUpdate, name: string): Manner {
    let [removed, breaksLine] = [0, false];
    changes.iterChanges((from, to, _from, _to, inserted) => {
      removed += to - from;
      breaksLine ||= inserted.lines > 1;
    });
    const isKey = transactions.every((each) => each.isUserEvent("input.type") || each.isUserEvent("delete"));
    const [last, now] = [this.#typedAt, performance.now()];
    this.#typedAt = isKey && !breaksLine ? now : undefined;
    const isAll = removed > 1 && removed === startState.doc.length;
    if (removed >= PASSAGE || isAll) return { label: `Replaced or deleted ${isAll ? "all" : "a passage"} of ${name}` };
    return { joins: isKey && !breaksLine && last !== undefined && now - last < PAUSE_MS };
  }

  /** Takes the project's text, where that has been changed from elsewhere. The cursor goes to the change. */
  follow(text: string): void {
    const { at, removed, inserted } = spliceBetween(this.text, text.replace(/\r\n?/g, "\n"));
    if (removed === 0 && !inserted) return;
    const anchor = inserted.length < PASSAGE ? at + inserted.length : at;
    const changes = { from: at, to: at + removed, insert: inserted };
    this.#view.dispatch({ changes, annotations: following.of(true), selection: { anchor }, scrollIntoView: true });
  }

  focus(): void {
    this.#view.focus();
  }

  /** Puts `lines` below the first `count` lines, and as far in as those around them. By default they go last. */
  insert(lines: string, count = this.#view.state.doc.lines): void {
    const { doc } = this.#view.state;
    const line = doc.line(Math.min(Math.max(count, 1), doc.lines));
    const indent = count < doc.lines ? (/^\s*/.exec(line.text)?.[0] ?? "") : "";
    const text = lines.replaceAll("\n", `\n${indent}`);
    const [from, before] = count === 0 ? [0, ""] : [line.to, line.text.trim() ? `\n${indent}` : ""];
    this.#view.dispatch({
      changes: { from, insert: before + text + (count === 0 ? "\n" : "") },
      selection: { anchor: from + before.length + text.length },
      scrollIntoView: true,
    });
    this.#view.focus();
  }

  /** Puts `line` below the first run of lines that match, or else at the top. It is not put in twice. */
  insertAfter(pattern: RegExp, line: string): void {
    const lines = this.text.split("\n");
    if (lines.includes(line)) return;
    const count = [...lines, "."].findIndex((text) => !pattern.test(text));
    const from = count === 0 ? 0 : this.#view.state.doc.line(count).to;
    this.#view.dispatch({ changes: { from, insert: count === 0 ? `${line}\n` : `\n${line}` } });
    this.#view.focus();
  }

  goTo(spot: Spot): void {
    const { from } = span(this.#view.state.doc, spot);
    this.#view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.#view.focus();
  }

  mark(flaws: Flaw[]): void {
    const { state } = this.#view;
    const diagnostic = (flaw: Flaw): Diagnostic => ({
      ...span(state.doc, flaw),
      severity: flaw.severity,
      message: worded(flaw.text),
    });
    this.#view.dispatch(setDiagnostics(state, flaws.filter(({ line }) => line).map(diagnostic)));
  }
}
