import type { Tactic } from "lanista";
import { field, select } from "../shell/controls.ts";
import { button, h, heading, note, panel, row } from "../shell/dom.ts";
import { rosterDrop } from "../shell/roster-drop.ts";
import type { Page, Visit } from "../shell/router.ts";
import { ruleChoice, type TextFile } from "../shell/rule-choice.ts";
import { answer } from "../solver/answer.ts";
import { fighterSliders } from "./duel.ts";
import { heatMapPanel } from "./heat-map.ts";
import { drawOdds } from "./odds.ts";
import { drawAudit, drawTable } from "./reports.ts";

export function balancePage({ signal }: Visit): Page {
  const sliders = {
    you: fighterSliders("you", { strength: 5, constitution: 10, dexterity: 10 }),
    foe: fighterSliders("foe", { strength: 8, constitution: 11, dexterity: 10 }),
  };
  const tactic = select({ best: "Your best", random: "At random" });
  const rules = ruleChoice(() => {
    solveAll();
    if (rules.isFile()) reveal();
  });
  const odds = answer("odds", signal, drawOdds);
  const heat = heatMapPanel(sliders, signal, solveDuel);
  const table = answer("balance", signal, (odds) =>
    drawTable({ ...odds, notices: odds.notices.filter((notice) => !drop.notices().includes(notice)) }),
  );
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
      tactic: tactic.value as Tactic,
    };
    odds.ask(question);
    heat.ask(question);
  }

  function solveAudit(): void {
    auditPanel.hidden = false;
    audit.ask(rules.value());
  }

  function solveAll(): void {
    solveDuel();
    tablePanel.hidden = !roster;
    if (roster) table.ask({ csv: roster.text, rules: rules.value() });
    if (roster || rules.isFile() || !auditPanel.hidden) solveAudit();
  }

  /** The reports appear below what is in sight. */
  function reveal(): void {
    files.scrollIntoView({ block: "start" });
  }

  const drop = rosterDrop((file) => {
    roster = file;
    solveAll();
    reveal();
  });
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
  for (const control of [sliders.you.element, sliders.foe.element, tactic, rules.opponent]) {
    control.addEventListener("input", solveDuel);
  }
  solveDuel();

  const choices = h("div", { class: "fields" }, rules.fields, field("How you play", tactic));
  const fighters = panel("The bout", choices, sliders.you.element, sliders.foe.element);
  const files = panel(
    "Your own cast and rules",
    h("div", { class: "halves" }, drop.element, rules.drop),
    note("A roster has the columns name, strength, constitution, dexterity and, if you like, habit."),
    row(button("Try those of Circus Maximus", tryExample), button("Audit the chosen rules", auditNow)),
  );
  return {
    title: "Balance",
    section: "#/balance",
    content: [
      heading("Balance", "How hard is a fight? These odds are solved exactly, not sampled."),
      h("div", { class: "halves bench" }, fighters, panel("The odds", odds.element), heat.element, files),
      tablePanel,
      auditPanel,
    ],
  };
}
