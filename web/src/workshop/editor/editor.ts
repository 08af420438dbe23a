import { acceptCompletion, autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory, undo } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { h } from "../../shell/dom.ts";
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
  text: string;
  language: Extension;
  completions: CompletionSource;
  changed(text: string): void;
}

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

  constructor({ label, text, language, completions, changed }: EditorOptions, until: AbortSignal) {
    const extensions = [
      [lineNumbers(), highlightActiveLine(), highlightSpecialChars(), EditorView.lineWrapping, theme],
      [
        history(),
        typingOver,
        language,
        indentUnit.of("    "),
        autocompletion({ override: [completions], icons: false }),
      ],
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && changed(update.state.doc.toString())),
    ];
    // In a shadow root CodeMirror needs no style element, which a strict content security policy would refuse.
    const root = this.element.attachShadow({ mode: "open" });
    this.#view = new EditorView({ state: EditorState.create({ doc: text, extensions }), root, parent: root });
    until.addEventListener("abort", () => this.#view.destroy());
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Replaces all the text, in one step that can be undone. */
  replace(text: string): void {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    const annotations = isolateHistory.of("full");
    this.#view.dispatch({ changes, annotations, selection: { anchor: 0 }, scrollIntoView: true });
  }

  undo(): void {
    undo(this.#view);
    this.#view.focus();
  }

  /** Puts `lines` below the cursor's line, and as far in. A cursor still at the very start has not been placed. */
  insert(lines: string, place: "cursor" | "end" = "cursor"): void {
    const { doc, selection } = this.#view.state;
    const line = doc.lineAt((place === "cursor" && selection.main.head) || doc.length);
    const indent = place === "cursor" ? (/^\s*/.exec(line.text)?.[0] ?? "") : "";
    const indented = lines.replaceAll("\n", `\n${indent}`);
    const insert = line.text.trim() ? `\n${indent}${indented}` : indented;
    this.#view.dispatch({
      changes: { from: line.to, insert },
      selection: { anchor: line.to + insert.length },
      annotations: isolateHistory.of("full"),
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
      message: flaw.text,
    });
    this.#view.dispatch(setDiagnostics(state, flaws.filter(({ line }) => line).map(diagnostic)));
  }
}
