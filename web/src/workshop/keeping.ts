import type { Keeping } from "lanista/internal";
import { warnAbout } from "../games/warnings.ts";
import { h } from "../shell/dom.ts";
import { tell } from "../shell/messages.ts";
import { nameIn, projects, read } from "./project/database.ts";
import type { Draft } from "./project/draft.ts";
import { downloadSources } from "./sharing/downloads.ts";

const STATES: Record<Keeping, string> = {
  new: "Saves as you type",
  saving: "Saving…",
  saved: "Saved in this browser",
  full: "Not saved",
  blocked: "Not saved",
};

const FORKED = "This project was also edited in another tab. Both versions are kept, and are listed under Projects.";

warnAbout(projects, (entry) => ({
  work: "edits to",
  title: nameIn(entry),
  file: "sources",
  async download() {
    const latest = await read(entry.id);
    if (latest) await downloadSources(latest.project);
  },
}));

projects.watch({
  forked(from, to) {
    if (history.state?.project === from) history.replaceState({ project: to }, "");
    tell("fork", FORKED);
  },
});

/** Says whether the project is stored. */
export function keepingStatus(draft: Draft, signal: AbortSignal): HTMLElement {
  const element = h("small", { class: "keeping" });
  function kept(): void {
    const { keeping } = draft;
    element.textContent = STATES[keeping];
    element.classList.toggle("failed", keeping === "full" || keeping === "blocked");
  }
  draft.watch({ kept }, signal);
  kept();
  return element;
}
