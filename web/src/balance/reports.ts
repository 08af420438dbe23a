import type { AnyAudit, AnyBalanceTable, AnyCharacter, Attributes } from "lanista";
import { hundredths, percent, proved } from "lanista/internal";
import { field, options, select } from "../shell/controls.ts";
import { type Child, fill, h, note, noticeList, scroller, stack } from "../shell/dom.ts";
import { worded } from "../shell/explain.ts";
import { bar, capitalised, figures, heatCell, table } from "../shell/figures.ts";

/** A larger roster is shown a block at a time, so that drawing it never holds up the page. */
const BLOCK = 30;

const written = (fighter: Attributes) => Object.values(fighter).join("/");

function blockChoice({ length }: AnyCharacter[]): HTMLSelectElement {
  const starts = Array.from({ length: Math.ceil(length / BLOCK) }, (_, index) => index * BLOCK);
  const spans = starts.map((start) => [String(start), `${start + 1} to ${Math.min(length, start + BLOCK)}`] as const);
  return h("select", {}, options(spans));
}

export function drawTable({ characters, notices, ...odds }: AnyBalanceTable): Child {
  const play = select({ best: "Best play", random: "Random play" });
  const [rows, columns, place] = [blockChoice(characters), blockChoice(characters), stack()];
  const block = <T>(all: T[], { value }: HTMLSelectElement) => all.slice(Number(value), Number(value) + BLOCK);
  const show = () => {
    const [wins, bounds] = play.value === "best" ? [odds.best, odds.best_bounds] : [odds.random, odds.random_bounds];
    const chances = block(
      wins.map((row, y) => row.map((win, x) => proved(win, bounds[y]?.[x] ?? 1))),
      rows,
    );
    const grid = table({
      caption: "The chance that the player, as the fighter of each row, beats the foe of each column.",
      columns: ["Player", ...block(characters, columns).map(({ name, habit }) => [name, h("small", {}, habit ?? "")])],
      rows: block(characters, rows).map(({ name, fighter }, index) => [
        [name, h("small", {}, written(fighter))],
        block(chances[index] ?? [], columns).map((chance) => heatCell(chance, percent(chance))),
      ]),
    });
    fill(place, scroller("The balance table", grid));
  };
  show();
  const blocks = characters.length > BLOCK && [field("Players", rows), field("Foes", columns)];
  const choices = h("div", { class: "fields few", oninput: show }, field("The player uses", play), blocks);
  return [choices, place, noticeList(notices)];
}

export function drawAudit({ verdict: [overall, ...findings], ...audit }: AnyAudit): Child {
  const costs = Object.entries(audit.ban_cost);
  const scale = Math.max(0.25, ...costs.map(([, cost]) => cost));
  const words = stack(
    h("p", { class: audit.passed ? "passed" : "failed" }, overall),
    h(
      "ul",
      { class: "findings" },
      findings.map((finding) => h("li", {}, worded(finding))),
    ),
    note(`The figures are means over mirror matches of ${audit.matches.map(written).join(", ")}.`),
    noticeList(audit.notices),
  );
  const bars = costs.map(([name, cost]) =>
    bar(capitalised(name), cost / scale, hundredths(proved(Math.max(0, cost), audit.error_bound), 1)),
  );
  const numbers = stack(
    h("div", {}, note("Points lost by doing without each move:"), bars),
    figures([
      ["The best single habit scores", percent(proved(audit.best_habit_score, audit.error_bound))],
      ["Perfect fights drawn", percent(proved(audit.draw, audit.error_bound))],
    ]),
  );
  return h("div", { class: "halves" }, words, numbers);
}
