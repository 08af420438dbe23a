import type { Side } from "lanista";
import { field, options, select } from "../shell/controls.ts";
import { button, fill, h, heading, note, panel, row, stack } from "../shell/dom.ts";
import { rosterDrop } from "../shell/roster-drop.ts";
import type { Page, Visit } from "../shell/router.ts";
import { CLASSICS, ruleChoice, type TextFile } from "../shell/rule-choice.ts";
import { type Answer, answer } from "../solver/answer.ts";
import { fighterForm } from "./fighters.ts";
import { heatMapPanel } from "./heat-map.ts";
import { drawOdds } from "./odds.ts";
import { drawAudit, drawTable } from "./reports.ts";

export function balancePage({ signal }: Visit): Page {
  const [tactic, formPlace, columns] = [select({}), stack(), note()];
  const rules = ruleChoice(() => {
    solveAll();
    if (rules.isFile()) reveal();
  });
  const makeForm = (side: Side) => fighterForm(side, rules.about(), CLASSICS.includes(rules.value()));
  const makeForms = () => ({ you: makeForm("you"), foe: makeForm("foe") });
  const sliders = makeForms();
  let formsAreFor = "";
  const odds = answer("odds", signal, drawOdds);
  const heat = heatMapPanel(sliders, signal, solveDuel);
  const table: Answer<"balance"> = answer("balance", signal, (odds, question) => {
    const notices = odds.notices.filter((notice) => !drop.notices().includes(notice));
    return drawTable({ ...odds, notices }, (hero) => table.ask({ ...question, heroes: [hero] }));
  });
  const audit = answer("audit", signal, drawAudit);
  const [tablePanel, auditPanel] = [panel("Who beats whom", table.element), panel("The audit", audit.element)];
  tablePanel.hidden = auditPanel.hidden = true;
  let roster: TextFile | undefined;

  function solveDuel(): void {
    const question = {
      rules: rules.value(),
      you: sliders.you.fighter(),
      foe: sliders.foe.fighter(),
      opponent: rules.opponent.value || null,
      tactic: tactic.value,
    };
    odds.ask(question);
    heat.ask(question);
  }

  function solveAudit(): void {
    auditPanel.hidden = false;
    audit.ask(rules.value());
  }

  /** Other rules bring their own fighters. Those of version 1 have none, so among them the sliders stay as they were put. */
  function followRules(): void {
    const { version, attributes, life, opponents } = rules.about();
    const chosen = tactic.value;
    const habits = opponents.filter((name) => !["perfect", "random"].includes(name));
    fill(
      tactic,
      options([["best", "Your best"], ["random", "At random"], ...habits.map((name) => [name, name] as const)]),
    );
    tactic.value = chosen === "random" || habits.includes(chosen) ? chosen : "best";

    const shape = version === 1 ? "version 1" : rules.value();
    if (shape === formsAreFor) return;
    formsAreFor = shape;
    Object.assign(sliders, makeForms());
    fill(formPlace, sliders.you.element, sliders.foe.element);
    heat.offerAxes(life);
    columns.textContent = `A roster has the columns name, ${attributes.join(", ")} and, if you like, habit.`;
  }

  function solveAll(): void {
    followRules();
    solveDuel();
    tablePanel.hidden = !roster;
    if (roster) table.ask({ csv: roster.text, rules: rules.value() });
    if (roster || rules.isFile() || !auditPanel.hidden) solveAudit();
  }

  /** The reports appear below what is in sight. */
  function reveal(): void {
    files.scrollIntoView({ block: "start" });
  }

  const drop = rosterDrop(
    (file) => {
      roster = file;
      solveAll();
      reveal();
    },
    // A roster for Gladiators may come before the rule file that names its habits.
    () => (CLASSICS.includes(rules.value()) ? undefined : rules.value()),
  );
  const tryExample = async () => {
    const { CIRCUS } = await import("../publish/circus-files.ts");
    roster = CIRCUS.roster;
    drop.show(roster.name);
    rules.use(CIRCUS.rules);
    solveAll();
    reveal();
  };
  const auditNow = () => {
    solveAudit();
    reveal();
  };
  for (const control of [formPlace, tactic, rules.opponent]) {
    control.addEventListener("input", solveDuel);
  }
  solveAll();

  const choices = h("div", { class: "fields" }, rules.fields, field("How you play", tactic));
  const fighters = panel("The bout", choices, formPlace);
  const files = panel(
    "Your own cast and rules",
    h("div", { class: "halves" }, drop.element, rules.drop),
    columns,
    row(button("Try those of Circus Maximus", tryExample), button("Audit the chosen rules", auditNow)),
  );
  return {
    title: "Balance",
    section: "#/balance",
    content: [
      heading("Balance", "How hard is a fight? These odds are exact, unless the fight is large and they say “about”."),
      h("div", { class: "halves bench" }, fighters, panel("The odds", odds.element), heat.element, files),
      tablePanel,
      auditPanel,
    ],
  };
}
