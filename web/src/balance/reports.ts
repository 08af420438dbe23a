import type { Audit, BalanceTable, Character } from "lanista";
import { hundredths, known, knownIn, percent, worded } from "lanista/internal";
import { field, options, select } from "../shell/controls.ts";
import { type Child, fill, h, note, noticeList, scroller, stack } from "../shell/dom.ts";
import { bar, capitalised, fighterInWords, figures, heatCell, table } from "../shell/figures.ts";

/** A larger roster is shown a block at a time, so that drawing it never holds up the page. */
const BLOCK = 30;
/** A smaller chance would be written as 0.0%. */
const LEAST_SHOWN = 0.0005;
const ESCAPES =
  "The wins are those of a player who only plays to win. The escapes are those of one who values an escape as the " +
  "rules do, and so may win less.";

function blockChoice({ length }: Character[]): HTMLSelectElement {
  const starts = Array.from({ length: Math.ceil(length / BLOCK) }, (_, index) => index * BLOCK);
  const spans = starts.map((start) => [String(start), `${start + 1} to ${Math.min(length, start + BLOCK)}`] as const);
  return h("select", {}, options(spans));
}

/** `chooseHero` asks for the table of another character, where the rules let only one have your moves. */
export function drawTable(odds: BalanceTable, chooseHero: (name: string) => void): Child {
  const named = new Map(odds.characters.map((character) => [character.name, character]));
  const seated = (names: string[]) => names.flatMap((name) => named.get(name) ?? []);
  const [players, foes] = [seated(odds.rows), seated(odds.columns)];
  const play = select({ best: "Best play", random: "Random play" });
  const [rows, columns, place] = [blockChoice(players), blockChoice(foes), stack()];
  const show = () => {
    const [wins, bounds, margins, escapes, escapeMargins] =
      play.value === "best"
        ? [odds.best, odds.best_bounds, odds.best_margins, odds.escapes, odds.escape_margins]
        : [odds.random, odds.random_bounds, odds.random_margins, odds.random_escapes, odds.random_escape_margins];
    const [top, left] = [Number(rows.value), Number(columns.value)];
    const shownFoes = foes.slice(left, left + BLOCK);
    const cell = (y: number, x: number) => {
      const win = known(wins[y]?.[x] ?? 0, bounds[y]?.[x] ?? 1, margins?.[y]?.[x]);
      const escaping = known(escapes?.[y]?.[x] ?? 0, 0, escapeMargins?.[y]?.[x]);
      const element = heatCell(win, percent(win));
      if (escaping.low >= LEAST_SHOWN) element.append(h("small", {}, `escapes ${percent(escaping)}`));
      return element;
    };
    const grid = table({
      caption: "The chance that the player, as the fighter of each row, beats the foe of each column.",
      columns: ["Player", ...shownFoes.map(({ name, habit }) => [name, h("small", {}, habit ?? "")])],
      rows: players
        .slice(top, top + BLOCK)
        .map(({ name, fighter }, y) => [
          [name, h("small", {}, fighterInWords(fighter))],
          shownFoes.map((_, x) => cell(top + y, left + x)),
        ]),
    });
    fill(place, scroller("The balance table", grid), escapes && play.value === "best" && note(ESCAPES));
  };
  show();
  const hero = h("select", {}, options(odds.characters.map(({ name }) => [name, name] as const)));
  hero.value = odds.rows[0] ?? "";
  hero.addEventListener("change", () => chooseHero(hero.value));
  const choices = h(
    "div",
    { class: "fields few", oninput: show },
    field("The player uses", play),
    players.length < odds.characters.length && field("The player is", hero),
    players.length > BLOCK && field("Players", rows),
    foes.length > BLOCK && field("Foes", columns),
  );
  return [choices, place, noticeList(odds.notices)];
}

export function drawAudit({ verdict: [overall, ...findings], ...audit }: Audit): Child {
  const costs = Object.entries(audit.ban_cost);
  const scale = Math.max(0.25, ...costs.map(([, cost]) => cost));
  const words = stack(
    h("p", { class: audit.passed ? "passed" : "failed" }, overall),
    h(
      "ul",
      { class: "findings" },
      findings.map((finding) => h("li", {}, worded(finding))),
    ),
    note(
      `The figures are means over mirror matches of ${audit.matches.map((fighter) => fighterInWords(fighter)).join("; and of ")}.`,
    ),
    noticeList(audit.notices),
  );
  const bars = costs.map(([name, cost]) =>
    bar(capitalised(name), cost / scale, hundredths(knownIn(audit, Math.max(0, cost)), 1)),
  );
  const numbers = stack(
    h("div", {}, note("Points lost by doing without each move:"), bars),
    figures([
      ["The best single habit scores", percent(knownIn(audit, audit.best_habit_score))],
      ["Perfect fights drawn", percent(knownIn(audit, audit.draw))],
    ]),
  );
  return h("div", { class: "halves" }, words, numbers);
}
