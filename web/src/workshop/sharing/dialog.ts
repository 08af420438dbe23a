import { tick } from "../../shell/controls.ts";
import { type Child, fill, h, note, stack } from "../../shell/dom.ts";
import { linkBox } from "../../shell/link-box.ts";
import { openDialog } from "../part.ts";
import { castCsv, cellOf } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import type { Project } from "../project/project.ts";
import { twineOffer } from "../publish/twine.ts";
import { LONGEST_LINK, shareLink, withoutNotes } from "./link.ts";

/** There is no `href` if a fault keeps the notes from being taken out. */
function offer(label: string, href: string | undefined, remark?: Child): Child {
  const lacking = (why: string) => stack(h("h3", {}, label), note(why));
  if (!href) return lacking("Mend the faults first, or tick the box above to share your work just as it is.");
  if (href.length > LONGEST_LINK) return lacking("It is too long for a link. Send the sources.");
  const box = linkBox(label);
  box.set(href);
  return stack(box.element, remark);
}

/** The script for a story that is written in Twine, with this project's rules and cast in it. */
function forTwine(project: Project): Child {
  const names = project.cast.map((character) => cellOf(character, "name")).filter(Boolean);
  const setting = () => ({ rules: verdictOn(project.rules).rules, roster: castCsv(project) });
  return stack(h("h3", {}, "Writing in Twine?"), twineOffer(setting, names));
}

export async function showSharing(project: Project, signal: AbortSignal): Promise<void> {
  const { rules, cast, ink, assets } = project;
  const lacks =
    Object.keys(assets).length > 0 && note("Pictures and sounds do not fit in a link. The sources have them.");
  async function links(trim: typeof withoutNotes): Promise<Child[]> {
    const [ofRules, ofAll] = await Promise.all(
      [trim({ rules }), trim({ rules, cast, ink })].map((shared) => shared && shareLink(shared)),
    );
    return [offer("A link to the rules", ofRules), offer("A link to the rules, cast and story", ofAll, lacks)];
  }
  const [bare, whole] = await Promise.all([links(withoutNotes), links((shared) => shared)]);
  const offers = stack(bare);
  const hasNotes: HTMLInputElement = h("input", {
    type: "checkbox",
    onchange: () => fill(offers, hasNotes.checked ? whole : bare),
  });
  openDialog(
    "Share",
    signal,
    note("A link holds a copy of your work as it is now. Whoever opens it gets a project of their own."),
    tick("Include the comments in the rules, and the cast's targets and other columns", hasNotes),
    offers,
    forTwine(project),
  );
}
