import { decode } from "lanista";
import { exact, isProved, percent, proved } from "lanista/internal";
import { drawOdds } from "../../balance/odds.ts";
import { drawAudit } from "../../balance/reports.ts";
import { button, fill, h, note, panel, stack } from "../../shell/dom.ts";
import { MEASURES } from "../../shell/figures.ts";
import { tell, withdraw } from "../../shell/messages.ts";
import { announcer } from "../announcer.ts";
import { Editor } from "../editor/editor.ts";
import { faultList, type Listed, sentence } from "../editor/fault-list.ts";
import { fileButton, onDrop, withFile } from "../files.ts";
import { live } from "../live.ts";
import { bar, type Part, split, switcher } from "../part.ts";
import { castCsv } from "../project/cast.ts";
import { type Verdict, verdictOn } from "../project/checked.ts";
import type { Draft } from "../project/draft.ts";
import { boutChoice } from "./bout-choice.ts";
import { ruleCompletions } from "./completion.ts";
import { crib } from "./crib.ts";
import { chooseDuel } from "./duels.ts";
import { ruleLanguage } from "./language.ts";
import { LastEdit } from "./last-edit.ts";
import { sampleFighters, sampleMove } from "./samples.ts";
import { trial } from "./trial.ts";

const FAULTY = "The rules have a fault, so there is nothing to solve yet.";

export function rulesPart(draft: Draft, signal: AbortSignal): Part {
  const lastEdit = new LastEdit();
  const changed = (rules: string) => {
    withdraw("rules");
    voice.say("");
    lastEdit.typed(draft.project.rules, rules);
    draft.edit({ rules });
  };
  const editor = new Editor(
    { label: "Rule file", text: draft.project.rules, language: ruleLanguage, completions: ruleCompletions, changed },
    signal,
  );
  signal.addEventListener("abort", () => withdraw("rules"));
  const faults = faultList();
  const choice = boutChoice(refresh);
  const voice = announcer();
  const headline = h("span", { class: "headline", "aria-hidden": "true" });
  faults.element.append(headline);
  const odds = live("odds", signal, (answer, question) => {
    const value = proved(answer[answer.measure], answer.error_bound);
    const win = isProved(value) && percent(exact(answer.win));
    voice.say(win ? `You win ${win}.` : `${MEASURES[answer.measure]}: ${percent(value)}.`);
    fill(headline, win && ["You win ", h("b", {}, win)]);
    return [
      drawOdds(answer),
      lastEdit.describe({ rules: String(question.rules), bout: choice.chosen(), odds: answer }),
    ];
  });
  odds.element.classList.add("odds");
  const audit = live("audit", signal, drawAudit);
  const fight = trial(signal);
  const language = crib(() => {
    const { about } = verdictOn(draft.project.rules);
    if (about) editor.insert(sampleMove(about), "end");
  });
  const sheets = {
    "Try a fight": fight.element,
    Audit: stack(note("Does every move earn its place, when both sides play perfectly?"), audit.element),
    "How to write rules": language.element,
  };
  const below = switcher("Beside the rules", sheets, refresh);

  function flawsIn({ rules, about, fault }: Verdict): Listed[] {
    if (fault) {
      // The line says where, so the key that the message starts with can go.
      const text = sentence({
        ...fault,
        message: fault.line ? fault.message.replace(/^`[^`]*`: /, "") : fault.message,
      });
      const place = fault.line ? `Line ${fault.line}` : "";
      return [{ ...fault, severity: "error", text, place, goTo: () => editor.goTo(fault) }];
    }
    const fighters = about && sampleFighters(about, rules);
    if (!fighters) return [];
    const mend = { label: "Add them", act: () => editor.insert(fighters, "end") };
    return [
      { severity: "warning", place: "", text: "The odds need fighters, under `[you]` and `[foe]`.", mends: [mend] },
    ];
  }

  function refresh(): void {
    const verdict = verdictOn(draft.project.rules);
    const [{ rules, about }, flaws] = [verdict, flawsIn(verdict)];
    editor.mark(flaws);
    faults.show(flaws);
    language.show(about?.version);
    const bout = about && choice.choose(rules, about, castCsv(draft.project));
    if (bout) odds.ask({ rules, you: bout.you?.fighter, foe: bout.foe?.fighter, opponent: bout.opponent });
    else odds.suspend(FAULTY);
    if (bout && below.shown() === "Audit") audit.ask(rules);
    else audit.suspend(bout ? "" : FAULTY);
    if (below.shown() === "Try a fight") fight.show(bout);
  }

  function replace(rules: string, source: string): void {
    if (rules === editor.text) return;
    editor.replace(rules);
    tell(
      "rules",
      `The rules are now those of ${source}.`,
      button("Undo", () => editor.undo()),
    );
  }

  const startFrom = () => chooseDuel("Start from another duel", signal, ({ name, file }) => replace(file, name));
  const open = ([file]: File[]) => withFile(file, (bytes, name) => replace(decode(bytes), name));

  const element = split(
    "Rules",
    [
      bar(button("Start from another duel", startFrom), fileButton("Open a rule file", ".toml", open)),
      editor.element,
      faults.element,
    ],
    [
      panel("The odds, with your best play", choice.element, odds.element, voice.element),
      h("section", { class: "panel" }, below.element, Object.values(sheets)),
    ],
  );
  onDrop(element, open);
  const rest = () => {
    audit.suspend("");
    lastEdit.forget();
  };
  return { element, refresh, rest };
}
