import { textOf } from "lanista/internal";
import { field } from "../../shell/controls.ts";
import { button, fill, h, stack } from "../../shell/dom.ts";
import { explain } from "../../shell/explain.ts";
import { problemLine, tell } from "../../shell/messages.ts";
import { withFile } from "../files.ts";
import type { Draft } from "../project/draft.ts";
import * as files from "../project/project.ts";
import { CALLS, MAIN, type Project } from "../project/project.ts";

export const ACCEPTED = ".ink,.css,image/*,audio/*";
const KINDS = "ink, CSS, a picture (PNG, JPEG, GIF, WebP, AVIF, SVG) or a sound (MP3, Ogg, WAV, M4A, AAC, FLAC)";

interface Uses {
  /** Writes the line that brings this file into the story. */
  use(name: string): void;
  edit(name: string): void;
}

const sizeOf = ({ length }: Uint8Array) => `${Math.ceil(length / 1000).toLocaleString("en-GB")} kB`;

function checkName(name: string): void {
  if (name === CALLS) throw new Error(`every project has ${CALLS} already`);
  if (!files.isFitName(name)) throw new Error('its name must not start with a dot, or have any of \\ : * ? " < > | #');
}

/** The story's other files: ink to include, pictures and sounds. */
export function storyFiles(draft: Draft, { use, edit }: Uses) {
  const [list, problem] = [h("ul", { class: "story-files" }), problemLine()];
  const newName = h("input", { type: "text", placeholder: "chapter2" });

  /** Puts a file in, or with no content takes it out. */
  function put(name: string, content: string | Uint8Array | undefined): void {
    const isThere = Object.hasOwn(draft.project.ink, name) || Object.hasOwn(draft.project.assets, name);
    const [ink, assets] = [files.without(draft.project.ink, name), files.without(draft.project.assets, name)];
    if (typeof content === "string") ink[name] = content;
    else if (content) assets[name] = content;
    if (content !== undefined) files.checkSize({ ...draft.project, ink, assets });
    const done = content === undefined ? "Removed" : isThere ? "Replaced" : "Added";
    draft.edit(files.isInk(name) ? { ink } : { assets }, { label: `${done} ${name}` });
    if (isThere) tell("story file", `${done} ${name}. Undo brings it back, and History keeps it.`);
  }

  async function add(chosen: File[]): Promise<void> {
    for (const file of chosen) {
      await withFile(file, (bytes, name) => {
        if (!files.isInk(name) && !files.isAsset(name)) throw new Error(`it is not ${KINDS}`);
        checkName(name);
        put(name, files.isInk(name) ? textOf(bytes, name, "an ink story") : bytes);
      });
    }
  }

  function create(event: Event): void {
    event.preventDefault();
    const name = `${(newName.value.trim() || newName.placeholder).replace(/\.ink$/i, "")}.ink`;
    try {
      checkName(name);
      if (name in draft.project.ink) throw new Error(`there is a ${name} already`);
      put(name, "");
      use(name);
      edit(name);
      newName.value = problem.textContent = "";
    } catch (error) {
      problem.textContent = explain(error);
    }
  }

  function item(name: string, detail: string): HTMLElement {
    const labelled = (text: string, act: () => void) =>
      Object.assign(button(text, act), { ariaLabel: `${text}: ${name}` });
    const remove = () => {
      put(name, undefined);
      intro.focus();
    };
    const about = h("span", {}, h("code", {}, name), " ", h("small", {}, detail));
    return h(
      "li",
      { class: "row" },
      about,
      labelled("Put in the story", () => use(name)),
      labelled("Remove", remove),
    );
  }

  let listed = "";
  function refresh({ ink, assets }: Project): void {
    const entries = [
      ...Object.keys(files.without(ink, MAIN)).map((name) => [name, "ink"] as const),
      ...Object.entries(assets).map(([name, bytes]) => [name, sizeOf(bytes)] as const),
    ];
    if (String(entries) !== listed)
      fill(
        list,
        entries.map(([name, detail]) => item(name, detail)),
      );
    listed = String(entries);
  }

  const intro = h(
    "p",
    { class: "muted", tabindex: -1 },
    "Add pictures, sounds and ink with the button above the story, or drop them here.",
  );
  const element = stack(
    intro,
    list,
    h("form", { class: "row new-file", onsubmit: create }, field("A new ink file", newName), h("button", {}, "Create")),
    problem,
  );
  return { element, refresh, add };
}
