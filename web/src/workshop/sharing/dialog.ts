import { twineOffer } from "../../publish/twine.ts";
import { type Child, h, note, stack } from "../../shell/dom.ts";
import { linkBox } from "../../shell/link-box.ts";
import { openDialog } from "../part.ts";
import { castCsv, cellOf } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import type { Project } from "../project/project.ts";
import { LONGEST_LINK, shareLink } from "./link.ts";

function offer(label: string, href: string, remark?: Child): Child {
  if (href.length > LONGEST_LINK)
    return stack(h("h3", {}, label), note("It is too long for a link. Send the sources."));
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
  const [ofRules, ofAll] = await Promise.all([shareLink({ rules }), shareLink({ rules, cast, ink })]);
  const lacks =
    Object.keys(assets).length > 0 && note("Pictures and sounds do not fit in a link. The sources have them.");
  openDialog(
    "Share",
    signal,
    note("A link holds a copy of your work as it is now. Whoever opens it gets a project of their own."),
    offer("A link to the rules", ofRules),
    offer("A link to the rules, cast and story", ofAll, lacks),
    forTwine(project),
  );
}
