import { fill, h } from "../shell/dom.ts";
import { tell, withdraw } from "../shell/messages.ts";
import type { Page, Visit } from "../shell/router.ts";
import { desk, isPartName, type PartName } from "./desk.ts";
import { list } from "./project/database.ts";
import { Draft, draftOf } from "./project/draft.ts";
import { starter } from "./project/starter.ts";
import { readShareLink } from "./sharing/link.ts";
import "./style/index.css";

const SHARED = "This came from a link. It is saved as a new project from your first edit, and your own are untouched.";

/** What this tab had open, for when the author has been to another view and back. */
let lastId: string | undefined;

/** The project that this entry of the history shows, or else this tab's last, or else the latest. */
async function ownDraft(): Promise<Draft> {
  const pinned: unknown = history.state?.project;
  const stored = await list();
  const ids = [pinned, lastId, ...stored.map(({ entry }) => entry.id)];
  for (const id of ids) {
    const draft = typeof id === "string" && (await draftOf(id).catch(() => undefined));
    if (draft) return draft;
  }
  return new Draft(starter());
}

export async function workshopPage({ path: [named = "", sheet], query, signal }: Visit): Promise<Page> {
  const room = h("div", { class: "workshop" });
  let part: PartName = isPartName(named) ? named : "rules";
  let sitting = new AbortController();
  signal.addEventListener("abort", () => {
    sitting.abort();
    withdraw("link");
  });

  /** `link` stays in the address until the project is stored, so that a reload finds it again. */
  function sit(draft: Draft, link = ""): void {
    sitting.abort();
    sitting = new AbortController();
    withdraw("link");
    if (link) tell("link", SHARED);
    let address = "";
    const pin = () => {
      lastId = draft.id;
      const next = `#/workshop/${part}${link && draft.keeping === "new" ? `?${link}` : ""}`;
      // Safari refuses more than a hundred of these in a few seconds, and every keystroke comes here.
      if (next !== address || history.state?.project !== draft.id)
        history.replaceState({ project: draft.id }, "", next);
      address = next;
    };
    const moved = (to: PartName) => {
      part = to;
      pin();
    };
    const open = (other: Draft) => {
      sit(other);
      room.querySelector("button")?.focus();
    };
    draft.watch({ kept: pin, edited: () => withdraw("link") }, sitting.signal);
    fill(room, desk({ draft, part, sheet, signal: sitting.signal, moved, open }));
  }

  const draft = query ? new Draft(await readShareLink(query)) : await ownDraft();
  if (!signal.aborted) sit(draft, query);
  return { title: "Workshop", section: "#/workshop", content: room };
}
