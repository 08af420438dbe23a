import type { Fault } from "lanista";
import { exact, isProved, knownIn, percent, about as roughly, ruleText } from "lanista/internal";
import { button, fill, h, note, panel, row, stack } from "../../shell/dom.ts";
import { MEASURES } from "../../shell/figures.ts";
import { isShown, tell, withdraw } from "../../shell/messages.ts";
import type { Output } from "../../solver/jobs.ts";
import { announcer } from "../announcer.ts";
import { drawAudit } from "../answers/audit.ts";
import { drawCharts, pageButton } from "../answers/charts.ts";
import { drawOdds } from "../answers/odds.ts";
import { playerChoice } from "../answers/player.ts";
import { cutOffWarnings } from "../cast/columns.ts";
import { castFollowing } from "../cast/following.ts";
import { Editor } from "../editor/editor.ts";
import { faultList, type Listed, sentence } from "../editor/fault-list.ts";
import { fileButton, onDrop, withFile } from "../files.ts";
import { live } from "../live.ts";
import { bar, type Part, split, switcher } from "../part.ts";
import { castCsv } from "../project/cast.ts";
import { type Verdict, verdictOn } from "../project/checked.ts";
import type { Draft } from "../project/draft.ts";
import type { Manner } from "../project/history.ts";
import type { Project } from "../project/project.ts";
import { boutChoice } from "./bout-choice.ts";
import { chancesOnHover } from "./chances.ts";
import { ruleCompletions } from "./completion.ts";
import { crib } from "./crib.ts";
import { chooseDuel, type Duel } from "./duels.ts";
import { ruleLanguage } from "./language.ts";
import { LastEdit } from "./last-edit.ts";
import { sampleFighters, sampleMove } from "./samples.ts";
import { trial } from "./trial.ts";
import { whatIf } from "./what-if.ts";

const KEPT = "Undo brings yours back, and History keeps them.";
const FAULTY = "The rules have a fault, so there is nothing to solve yet.";

/** What is left of your life comes first, then the length and the moves. How it ends is told above them. */
function drawCosts({ report }: Output<"odds">) {
  const [, life, ...others] = report.charts;
  const named = (start: string) => others.filter(({ name }) => name.startsWith(start));
  const charts = [life ?? [], ...["turns", "uses.you", "uses.foe", "left"].map(named)].flat();
  return [drawCharts(charts), row(pageButton(report, "odds"))];
}

/** `sheet` is what an address asks for beside the rules. */
export function rulesPart(draft: Draft, signal: AbortSignal, sheet?: string): Part {
  const lastEdit = new LastEdit();
  function changed(rules: string, manner: Manner): void {
    const { cast, renamed } = castFollowing(draft.project, rules);
    // Each name that a column has had must start a step, for the next change of name to be traced from it.
    const isAfterRenaming = draft.project.history.done.at(-1)?.changes.length !== 1;
    draft.edit({ rules, cast }, { ...manner, joins: manner.joins && !isAfterRenaming && renamed.length === 0 });
    const news = renamed.map(([from, to]) => `The cast’s column \`${from}\` is now \`${to}\`.`);
    if (news.length > 0) tell("rules", news.join(" "));
  }
  const typing = { language: [ruleLanguage, chancesOnHover(signal)], completions: ruleCompletions, changed };
  const editor = new Editor({ label: "Rule file", name: "the rules", text: draft.project.rules, ...typing }, signal);
  const edited = ({ rules }: Project) => {
    withdraw("rules");
    if (rules === draft.project.rules) return;
    voice.say("");
    lastEdit.typed(rules, draft.project.rules);
  };
  draft.watch({ edited }, signal);
  signal.addEventListener("abort", () => withdraw("rules"));
  const faults = faultList();
  const player = playerChoice();
  const choice = boutChoice(player, refresh);
  const costs = stack();
  const voice = announcer();
  const headline = h("span", { class: "headline", "aria-hidden": "true" });
  faults.element.append(headline);
  const odds = live(
    "odds",
    signal,
    (answer, question) => {
      const value = knownIn(answer, answer[answer.measure]);
      const win = answer.method === "estimate" ? roughly(answer.win) : isProved(value) && percent(exact(answer.win));
      voice.say(win ? `You win ${win}.` : `${MEASURES[answer.measure]}: ${percent(value)}.`);
      fill(headline, win && ["You win ", h("b", {}, win)]);
      fill(costs, drawCosts(answer));
      return [
        drawOdds(answer, verdictOn(draft.project.rules).about?.life ?? ""),
        lastEdit.describe({ rules: String(question.rules), bout: choice.chosen(), odds: answer }),
      ];
    },
    {
      faulted: listFaults,
      firstLook: {
        ask: (question) => ({ ...question, quick: true }),
        isFinal: (answer) => isProved(knownIn(answer, answer.win), 4) && answer.detail_samples === undefined,
      },
      elsewhere: costs,
    },
  );
  odds.element.classList.add("odds");
  const sweep = whatIf(signal, refresh);
  const audit = live("audit", signal, (answer) => [drawAudit(answer), answer.dead_moves && wayToMend()], {
    faulted: listFaults,
  });
  const fight = trial(signal);
  const language = crib(() => {
    const { about } = verdictOn(draft.project.rules);
    if (about) editor.insert(sampleMove(about));
  });
  const sheets = {
    "What it costs": costs,
    "What if": sweep.element,
    "Try a fight": fight.element,
    Audit: stack(note("Does every move earn its place, when both sides play perfectly?"), audit.element),
    "How to write rules": language.element,
  };
  const below = switcher("Beside the rules", sheets, refresh, sheet === "what-if" ? "What if" : undefined);

  function wayToMend() {
    const [name] = Object.keys(verdictOn(draft.project.rules).about?.numbers ?? {});
    if (!name) return note("Name a move’s damage under [tables], and What if can show where the move comes alive.");
    const vary = () => {
      sweep.auditOver(name);
      below.show("What if");
    };
    return row(button("See where a move comes alive", vary));
  }

  function flaw(fault: Omit<Fault, "kind">, severity: Listed["severity"]): Listed {
    // The line says where, so the key that the message starts with can go.
    const text = sentence({ ...fault, message: fault.line ? fault.message.replace(/^`[^`]*`: /, "") : fault.message });
    const place = fault.line ? `Line ${fault.line}` : "";
    return { ...fault, severity, text, place, goTo: () => editor.goTo(fault) };
  }

  function flawsIn({ rules, about, fault }: Verdict): Listed[] {
    if (!about) return fault ? [flaw(fault, "error")] : [];
    const warnings = [...about.warnings.map((each) => flaw(each, "warning")), ...cutOffWarnings(draft, signal)];
    const fighters = sampleFighters(about, rules);
    if (fighters) {
      const mends = [{ label: "Add them", act: () => editor.insert(fighters) }];
      const text = "The odds need fighters, under `[you]` and `[foe]`.";
      return [{ severity: "warning", place: "", text, mends }, ...warnings];
    }
    // Some faults, such as a division by zero, show only when a bout is solved.
    const found = odds.fault() ?? audit.fault();
    return found ? [flaw(found, "error"), ...warnings] : warnings;
  }

  function listFaults(): void {
    const flaws = flawsIn(verdictOn(draft.project.rules));
    editor.mark(flaws);
    faults.show(flaws);
  }

  function refresh(): void {
    const { rules, about } = verdictOn(draft.project.rules);
    editor.follow(draft.project.rules);
    language.show(about?.version);
    const bout = about && choice.choose(rules, about, castCsv(draft.project));
    const fighters = { you: bout?.you?.fighter, foe: bout?.foe?.fighter, opponent: bout?.opponent };
    const question = about && { rules, ...fighters, ...player.choose(about) };
    if (question) odds.ask({ ...question, detail: true });
    else odds.suspend(FAULTY);
    if (question && below.shown() === "What if") sweep.ask(about, question);
    else sweep.suspend(bout ? "" : FAULTY);
    if (bout && below.shown() === "Audit") audit.ask(rules);
    else audit.suspend(bout ? "" : FAULTY);
    listFaults();
    if (below.shown() === "Try a fight") fight.show(bout);
  }

  function start({ name, file }: Duel): void {
    draft.edit({ rules: file }, { label: `Started from ${name}` });
    tell("rules", `The rules are now those of ${name}. ${KEPT}`);
  }

  const startFrom = () => chooseDuel("Start from another duel", signal, start);
  const open = ([file]: File[]) =>
    withFile(file, (bytes, name) => {
      changed(ruleText(bytes, name), { label: `Opened ${name} as the rules` });
      if (!isShown("rules")) tell("rules", `The rules are now those of ${name}. ${KEPT}`);
    });

  const element = split(
    "Rules",
    [
      bar(button("Start from another duel", startFrom), fileButton("Open a rule file", ".toml", open)),
      editor.element,
      faults.element,
    ],
    [
      panel("The odds", choice.element, odds.element, voice.element),
      h("section", { class: "panel" }, below.element, Object.values(sheets)),
    ],
  );
  onDrop(element, open);
  const rest = () => {
    odds.rest();
    audit.suspend("");
    sweep.suspend("");
    lastEdit.forget();
  };
  return { element, refresh, rest, reveal: () => editor.focus() };
}
