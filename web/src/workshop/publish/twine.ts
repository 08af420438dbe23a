import type { TwineSetting } from "lanista/twine";
import { button, fill, h, note, row, stack } from "../../shell/dom.ts";
import { explain } from "../../shell/explain.ts";
import { download } from "../../shell/files.ts";
import { problemLine } from "../../shell/messages.ts";

const code = (text: string) => h("code", {}, text);

/** Offers the script that gives a Twine story its fights. `setting` is asked at each press; the names are for the examples. */
export function twineOffer(
  setting: () => Partial<TwineSetting>,
  [hero = "Hero", foe = "Wolf"]: string[] = [],
): HTMLElement {
  const [status, problem] = [h("small", { role: "status" }), problemLine()];

  async function script(): Promise<string> {
    // It carries a second copy of the engine, so it is fetched only now.
    const { twineScript } = await import("lanista/twine");
    const { rules, roster = "" } = setting();
    return twineScript({ rules, roster });
  }

  async function save(): Promise<string> {
    download("lanista-twine.js", await script(), "text/javascript");
    return "Open the file in a text editor, and copy all of it.";
  }

  async function copy(): Promise<string> {
    const made = script();
    try {
      // Safari allows a write only at the press itself, so it is given the promise.
      const text = made.then((text) => new Blob([text], { type: "text/plain" }));
      text.catch(() => {});
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
      return "Copied.";
    } catch {
      return `This browser would not copy it, so it is downloaded. ${await save()}`;
    }
  }

  const offer = (label: string, give: () => Promise<string>) =>
    button(label, () => {
      status.textContent = problem.textContent = "";
      give().then(
        (said) => fill(status, said),
        (error: unknown) => fill(problem, explain(error)),
      );
    });

  return stack(
    note("The script has your rules and your cast in it. In Twine, paste it into Story, then JavaScript."),
    row(offer("Copy the Twine script", copy), offer("Download it", save), status),
    problem,
    note("In SugarCube, a fight is ", code(`<<fight "${hero}" "${foe}" "Next passage">>`), "."),
    note(
      "In Harlowe, it is ",
      code(`<lanista-bout hero="${hero}" foe="${foe}" next="Next passage"></lanista-bout>`),
      ".",
    ),
    note(
      ["Afterwards ", code("$outcome"), ", ", code("$wounds"), " and ", code("$fighter"), " tell how it went. "],
      ["Lower ", code("$wounds"), " to heal the hero."],
    ),
  );
}
