import { button, type Child, fill, h, note, row, stack } from "../../shell/dom.ts";
import { explain } from "../../shell/explain.ts";
import { download } from "../../shell/files.ts";
import { linkBox } from "../../shell/link-box.ts";
import { problemLine } from "../../shell/messages.ts";
import { cribList, openDialog } from "../part.ts";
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
function twineOffer(project: Project): Child {
  const [status, problem] = [h("small", { role: "status" }), problemLine()];
  const handOver = (give: (script: string) => Promise<string> | string) => async () => {
    fill(status);
    fill(problem);
    try {
      // It carries a copy of the engine, so it is fetched only now.
      const { twineScript } = await import("lanista/twine");
      const script = await twineScript({ rules: verdictOn(project.rules).rules, roster: castCsv(project) });
      fill(status, await give(script));
    } catch (error) {
      fill(problem, explain(error));
    }
  };
  const save = (script: string) => {
    download("lanista-twine.js", script, "text/javascript");
    return "Downloaded.";
  };
  const copy = async (script: string) => {
    try {
      await navigator.clipboard.writeText(script);
      return "Copied.";
    } catch {
      return "The browser did not allow that. Press again, or download it.";
    }
  };
  const [hero = "Hero", foe = "Foe"] = project.cast.map((character) => cellOf(character, "name")).filter(Boolean);
  return stack(
    h("h3", {}, "Writing in Twine?"),
    note("Paste this script into your story’s JavaScript. It has your rules and cast in it. A fight is then:"),
    cribList([
      [`<<fight "${hero}" "${foe}" "Next passage">>`, "in SugarCube"],
      [`<lanista-bout hero="${hero}" foe="${foe}" next="Next passage"></lanista-bout>`, "in Harlowe"],
    ]),
    row(button("Copy the Twine script", handOver(copy)), button("Download it", handOver(save)), status),
    problem,
  );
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
    twineOffer(project),
  );
}
