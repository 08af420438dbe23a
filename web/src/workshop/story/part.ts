import type { Compiled } from "lanista/compile";
import { options } from "../../shell/controls.ts";
import { fill, h } from "../../shell/dom.ts";
import { withdraw } from "../../shell/messages.ts";
import { Lane } from "../../solver/lane.ts";
import { cutOffWarnings } from "../cast/columns.ts";
import { Editor } from "../editor/editor.ts";
import { faultList, type Listed, sentence } from "../editor/fault-list.ts";
import { fileButton, onDrop } from "../files.ts";
import { bar, type Part, split, switcher } from "../part.ts";
import type { Draft } from "../project/draft.ts";
import type { Manner } from "../project/history.ts";
import type { Step } from "../project/project.ts";
import { CALLS, isInk, isPicture, isStyleSheet, MAIN, type Project } from "../project/project.ts";
import { playable, sourcesOf } from "./compiling.ts";
import { inkCompletions } from "./completion.ts";
import { crib } from "./crib.ts";
import { ACCEPTED, storyFiles } from "./files.ts";
import { inkLanguage } from "./language.ts";
import { linesBefore } from "./placing.ts";
import { preview } from "./preview.ts";
import { strayTags } from "./stray-tags.ts";

/** A story is compiled when the typing pauses for this long. */
const PAUSE_MS = 200;

export function storyPart(draft: Draft, signal: AbortSignal): Part {
  const [room, menu] = [h("div", { class: "editors" }), h("select", { "aria-label": "File to edit" })];
  const editors = new Map<string, Editor>();
  const [faults, player] = [faultList(), preview()];
  /** What is being compiled, or was last. */
  let compiling: Project | undefined;
  let pause: ReturnType<typeof setTimeout> | undefined;
  let flaws: (Listed & { file: string })[] = [];

  function editorOf(name: string): Editor {
    const changed = (text: string, manner: Manner) =>
      draft.edit({ ink: { ...draft.project.ink, [name]: text } }, manner);
    const typing = { language: inkLanguage, completions: inkCompletions(() => draft.project), changed };
    const editor =
      editors.get(name) ?? new Editor({ label: name, text: draft.project.ink[name] ?? "", ...typing }, signal);
    if (!editors.has(name)) {
      room.append(editor.element);
      editor.mark(flaws.filter(({ file }) => file === name));
    }
    editors.set(name, editor);
    return editor;
  }

  function edit(name: string): Editor {
    const editor = editorOf(name);
    menu.value = name;
    for (const other of editors.values()) other.element.hidden = other !== editor;
    return editor;
  }

  function write(line: string, isForTheTop = false): void {
    const editor = edit(isForTheTop ? MAIN : menu.value);
    if (!isForTheTop) editor.insert(line, linesBefore(editor.text, editor.cursorLine));
    else editor.insertAfter(line.startsWith("#") ? /^\s*#/ : /^\s*(INCLUDE\b|#)/, line);
    beside.show("Play");
  }

  function use(name: string): void {
    if (isInk(name)) write(`INCLUDE ${name}`, true);
    else if (isStyleSheet(name)) write(`# style: ${name}`, true);
    else write(`# ${isPicture(name) ? "IMAGE" : "AUDIO"}: ${name}`);
  }

  function followFiles({ ink }: Project): void {
    const [names, chosen] = [[...new Set([MAIN, ...Object.keys(ink).sort()])], menu.value];
    if (menu.textContent !== names.join("")) fill(menu, options(names.map((name) => [name, name] as const)));
    for (const [name, editor] of editors) {
      const text = ink[name];
      if (text === undefined) {
        editor.element.remove();
        editors.delete(name);
      } else editor.follow(text);
    }
    edit(chosen in ink ? chosen : MAIN);
  }

  function compiled(outcome: Compiled): void {
    const { ink } = draft.project;
    // The Rules and the Cast show their own warnings, and an empty cell is no news there.
    const bearing = outcome.faults.filter(
      ({ file, severity }) => severity === "error" || isInk(file) || isStyleSheet(file),
    );
    flaws = bearing.map((fault) => {
      const { file, line, severity } = fault;
      const place = [file !== MAIN && file, line && `${file === MAIN ? "Line" : "line"} ${line}`]
        .filter(Boolean)
        .join(", ");
      const goTo = file in ink ? () => edit(file).goTo({ line }) : undefined;
      const include = `INCLUDE ${CALLS}`;
      const mends = fault.suggestion?.includes(include) ? [{ label: "Write it", act: () => use(CALLS) }] : [];
      return { file, line, severity, place, goTo, mends, text: sentence(fault) };
    });
    for (const tag of strayTags(draft)) {
      flaws.push({ ...tag, file: MAIN, place: `Line ${tag.line}`, goTo: () => edit(MAIN).goTo(tag) });
    }
    faults.show([...flaws, ...cutOffWarnings(draft, signal)]);
    for (const [name, editor] of editors) editor.mark(flaws.filter(({ file }) => file === name));
    const book = playable(draft.project, outcome);
    if (book) void player.show(book);
    else player.suspend("The story will play again once its faults are mended.");
  }

  // An answer that comes during a pause is about the text before it.
  const lane = new Lane("compile", {
    progress: () => {},
    done: (output) => pause === undefined && compiled(output),
    failed: (reason) => pause === undefined && player.suspend(reason),
  });

  function refresh(): void {
    const { project } = draft;
    if (project === compiling) return;
    const delay = compiling ? PAUSE_MS : 0;
    compiling = project;
    followFiles(project);
    files.refresh(project);
    player.suspend();
    faults.outdate();
    clearTimeout(pause);
    pause = setTimeout(() => {
      pause = undefined;
      lane.ask(sourcesOf(project));
    }, delay);
  }

  function reveal({ changes }: Step): void {
    const [name] = changes.flatMap((change) => ("name" in change ? change.name : []));
    if (name && Object.hasOwn(draft.project.ink, name)) edit(name).focus();
    else beside.show("Files");
  }

  function rest(): void {
    clearTimeout(pause);
    pause = compiling = undefined;
    lane.cancel();
    player.rest();
  }
  signal.addEventListener("abort", () => {
    rest();
    lane.close();
    withdraw("story file");
  });

  draft.watch({ edited: () => withdraw("story file") }, signal);

  const files = storyFiles(draft, { use, edit: (name) => edit(name).goTo({}) });
  const sheets = {
    Play: player.element,
    "Calls and ink": crib(() => draft.project, write),
    Files: files.element,
  };
  const beside = switcher("Beside the story", sheets, () => {});
  const add = (chosen: File[]) => {
    beside.show("Files");
    void files.add(chosen);
  };
  menu.addEventListener("change", () => edit(menu.value));
  const element = split(
    "Story",
    [bar(menu, fileButton("Add a picture, sound or ink file", ACCEPTED, add, true)), room, faults.element],
    h("section", { class: "panel beside-story" }, beside.element, Object.values(sheets)),
  );
  onDrop(element, add);
  return { element, refresh, rest, reveal };
}
