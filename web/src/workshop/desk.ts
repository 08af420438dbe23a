import { button, type Child, h } from "../shell/dom.ts";
import { explain } from "../shell/explain.ts";
import { tell, withdraw } from "../shell/messages.ts";
import { cutOffWords } from "./cast/columns.ts";
import { castPart } from "./cast/part.ts";
import { keepingStatus } from "./keeping.ts";
import type { Part } from "./part.ts";
import { verdictOn } from "./project/checked.ts";
import type { Draft } from "./project/draft.ts";
import type { Step } from "./project/project.ts";
import { nameOf } from "./project/project.ts";
import { showProjects } from "./projects-dialog.ts";
import { publishPart } from "./publish/part.ts";
import { rulesPart } from "./rules/part.ts";
import { showSharing } from "./sharing/dialog.ts";
import { downloadGame, downloadSources } from "./sharing/downloads.ts";
import { storyPart } from "./story/part.ts";
import { undoing } from "./undoing.ts";

const PARTS = {
  rules: { label: "Rules", make: rulesPart },
  cast: { label: "Cast", make: castPart },
  story: { label: "Story", make: storyPart },
  publish: { label: "Publish", make: publishPart },
} satisfies Record<string, { label: string; make(draft: Draft, signal: AbortSignal, sheet?: string): Part }>;

const SHOWN_IN = { rules: "rules", cast: "cast", ink: "story", assets: "story" } as const;

export type PartName = keyof typeof PARTS;
export const isPartName = (name: string): name is PartName => Object.hasOwn(PARTS, name);

interface DeskOptions {
  draft: Draft;
  part: PartName;
  /** What the address asks for within that part. */
  sheet: string | undefined;
  signal: AbortSignal;
  moved(to: PartName): void;
  /** The author wants another project on the desk. */
  open(other: Draft): void;
}

/** A button that takes no second press until its work is done. */
function slowButton(text: string, work: () => Promise<void>, style?: string): HTMLElement {
  const press = async () => {
    if (element.ariaBusy) return;
    element.ariaBusy = element.ariaDisabled = "true";
    try {
      await work();
    } finally {
      element.ariaBusy = element.ariaDisabled = null;
    }
  };
  const element = button(text, press, style);
  return element;
}

/** One project: its tools, and its parts. Each part is made when it is first seen, and then kept as it was left. */
export function desk({ draft, part: first, sheet, signal, moved, open }: DeskOptions): Child {
  const [title, stage] = [h("h1"), h("div", { class: "stage" })];
  const made = new Map<PartName, Part>();
  let shown: Part | undefined;

  function show(name: PartName): void {
    const part = made.get(name) ?? PARTS[name].make(draft, signal, sheet);
    if (!made.has(name)) stage.append(part.element);
    made.set(name, part);
    if (shown !== part) shown?.rest();
    shown = part;
    for (const { element } of made.values()) element.hidden = element !== part.element;
    for (const link of links) link.ariaCurrent = link.hash.endsWith(name) ? "page" : null;
    moved(name);
    refresh();
  }

  function refresh(): void {
    title.textContent = nameOf(draft.project);
    shown?.refresh();
  }

  /** Brings what Undo or Redo has changed into sight. */
  function reveal(reverse: Step): void {
    const parts = reverse.changes.map(({ part }) => SHOWN_IN[part]);
    const [first] = parts;
    if (first && !parts.some((name) => made.get(name) === shown)) show(first);
    shown?.reveal(reverse);
  }

  /** A download carries the project's `ifid`, which must be the same next time, even if nothing has been edited. */
  function keptProject() {
    if (draft.keeping === "new") draft.store();
    return draft.project;
  }

  async function publish(mayLoseValues = false): Promise<void> {
    const refuse = (part: PartName, reason: string) => {
      show(part);
      tell("download", `There is no game to download yet. ${reason}`);
    };
    withdraw("download");
    if (verdictOn(draft.project.rules).fault) return refuse("rules", "Mend the fault in the rules first.");
    const loss = !mayLoseValues && cutOffWords(draft);
    if (loss) {
      show("cast");
      return tell(
        "download",
        loss,
        slowButton("Download it as it is", () => publish(true)),
      );
    }
    try {
      if (!(await downloadGame(keptProject()))) refuse("story", "Mend the faults listed under the story first.");
    } catch (error) {
      refuse("story", explain(error));
    }
  }

  const links = Object.entries(PARTS).map(([name, { label }]) => {
    const link = h("a", { href: `#/workshop/${name}` }, label);
    // The router would build the view again, and the editors would forget their cursors.
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      show(name as PartName);
    });
    return link;
  });
  const top = h(
    "div",
    { class: "desk-top" },
    h("div", { class: "project" }, title, keepingStatus(draft, signal)),
    h("nav", { class: "tabs", "aria-label": "Parts of the project" }, links),
    undoing(draft, signal, reveal),
    h(
      "div",
      { class: "row" },
      button("Projects", () => showProjects(draft, signal, open)),
      button("Share", () => showSharing(draft.project, signal)),
      slowButton("Download sources", () => downloadSources(keptProject())),
      slowButton("Download game", publish, "primary"),
    ),
  );
  const edited = () => {
    withdraw("download");
    refresh();
  };
  draft.watch({ edited }, signal);
  signal.addEventListener("abort", () => withdraw("download"));
  show(first);
  return [top, stage];
}
