import "lanista/story";
import { places } from "lanista/internal";
import { h, link, note, panel } from "../shell/dom.ts";
import type { Page, Visit } from "../shell/router.ts";
import { CIRCUS } from "./circus-files.ts";
import { playTabs } from "./tabs.ts";

export async function circusPage({ signal }: Visit): Promise<Page> {
  const { title, ink, roster, rules } = CIRCUS;
  const story = h("lanista-story", { "page-keys": true });
  await story.open({ ink: ink.text, roster: roster.text, rules: rules.text });
  const saving = note("Your place is saved as you go.");
  const changed = () => {
    saving.hidden = places.list().some(({ refusal }) => refusal);
  };
  changed();
  places.watch({ changed }, signal);
  const about = panel(
    "A story with real fights",
    note("You fight every bout yourself, and the story goes where the outcome takes it."),
    saving,
    note("It is written in ink. You can ", link("#/workshop/publish", "publish one of your own"), "."),
  );
  return {
    title,
    section: "#/",
    content: [
      playTabs("#/circus"),
      h("h1", { class: "unseen" }, title),
      h("div", { class: "with-side" }, story, about),
    ],
  };
}
