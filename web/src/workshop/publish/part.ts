/** A story that was compiled elsewhere, as one file. */
import "lanista/story";
import { checkRules, LanistaError } from "lanista";
import { compiledText, kindOf } from "lanista/internal";
import { contentsOf, leftOutNotice } from "lanista/internal/contents";
import include from "../../../../crates/cli/story/lanista.ink?raw";
import { field, tick } from "../../shell/controls.ts";
import { button, fill, h, note, panel, row, stack } from "../../shell/dom.ts";
import { explain } from "../../shell/explain.ts";
import { download, fileDrop, MOST_BYTES } from "../../shell/files.ts";
import { problemLine } from "../../shell/messages.ts";
import { readRules, type TextFile } from "../../shell/rule-choice.ts";
import { type Part, split } from "../part.ts";
import { castCsv } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import type { Draft } from "../project/draft.ts";
import { SOURCE_NAMES } from "../project/project.ts";
import { fileName } from "../sharing/downloads.ts";
import { rosterDrop } from "./roster-drop.ts";
import { twineOffer } from "./twine.ts";

/** They are no part of a project, and outlast a visit to another project or view. */
let files: Partial<Record<"ink" | "roster" | "rules", TextFile>> = {};
let assets = new Map<string, Uint8Array>();

/** The rule file, or the built-in rules that the story names. */
const rulesInUse = () => files.rules?.text ?? files.ink?.text.match(/"#",\s*"\^rules:\s*([\w-]+)\s*"/i)?.[1];

/** What is amiss in files that play. A compiled story has no lines, so a fault in it is placed by its knot. */
function reportOn(ink: string, hasMarkup: boolean): HTMLElement[] {
  const { findings, leftOut } = contentsOf(ink, assets);
  const doubts = (files.rules ? checkRules(files.rules.text).warnings : []).map(
    (warning) => `In the rule file, ${new LanistaError({ ...warning, kind: "rules" }).message}`,
  );
  const faults = (hasMarkup ? findings : []).map(({ place, message, suggestion }) => {
    const knot = "path" in place && /^[^.\d][^.]*/.exec(place.path)?.[0];
    const where = "file" in place ? `In ${place.file}, line ${place.line}, ` : knot ? `In \`${knot}\`, ` : "";
    return `${where}${message}${suggestion ? `; ${suggestion}` : ""}`;
  });
  const problems = [...new Set([...doubts, ...faults])].map((fault) => h("p", { class: "problem" }, explain(fault)));
  return hasMarkup && leftOut.length > 0 ? [...problems, note(leftOutNotice(leftOut))] : problems;
}

export function publishPart(draft: Draft): Part {
  const title = h("input", { type: "text", placeholder: "from the story", maxlength: 100 });
  const [problem, stage] = [problemLine(), stack()];
  const save = button("Download one HTML file", () => attempt(saveFile), "primary");
  const markup = h("input", { type: "checkbox", checked: true, onchange: () => attempt(play) });
  const media = h("input", {
    type: "file",
    multiple: true,
    accept: "image/*,audio/*,.css",
    onchange: () => attempt(addMedia),
  });
  const [mediaNames, report] = [note(), h("div", { class: "stack", role: "status" })];
  const story = ({ text }: TextFile) => {
    return { ink: text, roster: files.roster?.text, rules: files.rules?.text, markup: markup.checked, assets };
  };

  async function addMedia(): Promise<void> {
    const chosen = [...(media.files ?? [])];
    media.value = "";
    const huge = chosen.find(({ size }) => size > MOST_BYTES);
    if (huge) throw new Error(`${huge.name} is larger than ${MOST_BYTES >> 20} MB`);
    const other = chosen.find(({ name }) => !kindOf(name));
    if (other) throw new Error(`${other.name} is not a picture, a sound or a style sheet, so no file was added`);
    for (const file of chosen) assets.set(file.name, new Uint8Array(await file.arrayBuffer()));
    await play();
  }

  async function attempt(action: () => Promise<void>): Promise<void> {
    problem.textContent = "";
    await action().catch((error: unknown) => fill(problem, explain(error)));
  }

  async function saveFile(): Promise<void> {
    if (!files.ink) return;
    // It carries a second copy of the engine, so it is fetched only now.
    const { publish } = await import("lanista/publish");
    const html = await publish({ ...story(files.ink), title: title.value.trim() || undefined });
    // Parsing the file's style too would breach a strict content security policy.
    const named = new DOMParser().parseFromString(html.slice(0, html.indexOf("</title>")), "text/html").title;
    download(fileName(named, "html"), html, "text/html");
  }

  async function play(): Promise<void> {
    for (const part of ["ink", "roster", "rules"] as const) drops[part].show(files[part]?.name);
    mediaNames.textContent = [...assets.keys()].join(", ");
    save.disabled = true;
    fill(report);
    const empty = panel("Play it", note("Your story will appear here, just as its readers will see it."));
    fill(stage, empty);
    const { ink } = files;
    if (!ink) return;
    const player = h("lanista-story", { "page-keys": true });
    // Its first page may take a while to solve, which it says itself.
    fill(stage, player);
    await player.open({ ...story(ink), key: "draft" }).catch((error: unknown) => {
      player.replaceWith(empty);
      throw error;
    });
    save.disabled = false;
    fill(report, reportOn(ink.text, markup.checked));
  }

  const use = (next: typeof files) => {
    files = next;
    // After the drop has shown its file, so that a story that lacks its roster still counts as taken.
    setTimeout(() => attempt(play));
  };
  const drops = {
    ink: fileDrop("Compiled story", "Drop a .json file here, or choose one", (bytes, name) =>
      use({ ...files, ink: { name, text: compiledText(bytes, name) } }),
    ),
    roster: rosterDrop((roster) => use({ ...files, roster }), rulesInUse),
    rules: fileDrop("Rule file", "Drop a .toml file here, or choose one", (bytes, name) =>
      use({ ...files, rules: { name, text: readRules(bytes, name) } }),
    ),
  };
  const tryExample = async () => {
    const { ink, roster, rules } = (await import("../../play/circus-files.ts")).CIRCUS;
    use({ ink, roster, rules });
  };
  const useProject = () => {
    const rules = { name: SOURCE_NAMES.rules, text: verdictOn(draft.project.rules).rules };
    use({ ...files, rules, roster: { name: SOURCE_NAMES.roster, text: castCsv(draft.project) } });
  };
  const clear = () => {
    assets = new Map();
    use({});
  };
  void attempt(play);

  const bring = h(
    "div",
    { class: "stack bringing" },
    h("h2", {}, "A story from Inky"),
    note(
      ["Bring your files, and get one that anyone can play. Only the story is needed. It starts its fights through "],
      [h("code", {}, "lanista.ink"), ". For a story that is written here, press Download game instead."],
    ),
    h("div", { class: "fields wide" }, drops.ink.element, drops.rules.element, drops.roster.element),
    row(
      button("Use this project’s rules and cast", useProject),
      button("Get the include file", () => download("lanista.ink", include, "text/plain")),
      button("Try Circus Maximus", tryExample),
      button("Clear", clear),
    ),
    field("Pictures and sounds", media),
    mediaNames,
    report,
    problem,
    field("Title", title),
    tick("Show emphasis, pictures and tags, as Inky does", markup),
    row(save),
    note("The file holds the story and the games. It needs no server: open it from a disk, or upload it to itch.io."),
    h("h2", {}, "Or fight in a Twine story"),
    twineOffer(() => ({ rules: rulesInUse(), roster: files.roster?.text })),
  );
  // Nothing here follows an edit of the project.
  const stay = () => {};
  return { element: split("Publish", bring, stage), refresh: stay, rest: stay, reveal: stay };
}
