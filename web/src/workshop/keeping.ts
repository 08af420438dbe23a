import { button, h } from "../shell/dom.ts";
import { tell, withdraw } from "../shell/messages.ts";
import type { Draft, Keeping } from "./project/draft.ts";
import { titleOf } from "./project/project.ts";
import { downloadSources } from "./sharing/downloads.ts";

const STATES: Record<Keeping, string> = {
  new: "Saves as you type",
  saving: "Saving…",
  saved: "Saved in this browser",
  full: "Not saved",
  blocked: "Not saved",
};

const TROUBLE = {
  full: { cause: "This browser’s storage is full", remedy: "Download the sources, or delete a project." },
  blocked: { cause: "This browser blocks storage", remedy: "Download the sources to keep them." },
};

const FORKED = "This project was also edited in another tab. Both versions are kept, and are listed under Projects.";

/** Says whether the project is stored, and warns when it cannot be, or had to be kept twice. */
export function keepingStatus(draft: Draft, signal: AbortSignal): HTMLElement {
  const element = h("small", { class: "keeping" });
  const topic = `storage ${draft.id}`;
  let last: Keeping | undefined;

  function kept(): void {
    const { keeping } = draft;
    const trouble = keeping === "full" || keeping === "blocked" ? TROUBLE[keeping] : undefined;
    element.textContent = STATES[keeping];
    element.classList.toggle("failed", trouble !== undefined);
    if (!trouble) withdraw(topic);
    // A dismissed warning stays away while the trouble lasts.
    else if (keeping !== last) {
      const loss = `your latest edits to ${titleOf(draft.project)} will last only until you close or reload the tab`;
      const rescue = button("Download the sources", () => downloadSources(draft.project));
      tell(topic, `${trouble.cause}, so ${loss}. ${trouble.remedy}`, rescue);
    }
    last = keeping;
  }
  draft.watch({ kept, forked: () => tell("fork", FORKED) }, signal);
  kept();
  return element;
}
